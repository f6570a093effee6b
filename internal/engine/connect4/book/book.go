// Package book is the opening book of the 7 × 6 board.
package book

import "github.com/parlor/parlor/internal/engine/connect4"

// Book holds exact scores and best moves. It may hold any subset of the positions.
type Book struct {
	entries map[connect4.Position]entry
}

type entry struct{ score, column int }

// Default returns the book that is built into the program.
func Default() *Book { return &Book{} }

// Score returns the exact score of a position, if the book holds it.
func (b *Book) Score(position connect4.Position) (score int, ok bool) {
	e, ok := b.entries[position]
	return e.score, ok
}

// Move returns the perfect player's column and the exact score, if the book holds them.
func (b *Book) Move(position connect4.Position) (column, score int, ok bool) {
	e := b.entries[position]
	return e.column, e.score, e.column != 0
}
