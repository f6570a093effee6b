// Package book is the opening book of the 7 × 6 board, with its builder and its check.
//
// It holds the exact score of the early positions, and further on the perfect player's own lines:
// one best move for that player, and every reply to it. A position and its mirror image share an
// entry. Any subset of the entries is a valid book, so the builder's checkpoint is a book too.
package book

import (
	_ "embed"
	"sort"
	"sync"

	"github.com/parlor/parlor/internal/engine/connect4"
)

//go:embed 7x6.book
var embedded string

// Default returns the book that is built into the program.
var Default = sync.OnceValue(func() *Book {
	b, err := Parse(embedded)
	if err != nil {
		panic("the embedded Connect 4 book is damaged: " + err.Error())
	}
	return b
})

// Book holds exact scores and best moves. The zero value is empty.
type Book struct {
	records string // as in the file, which is searched where it lies
}

// Len returns the number of entries.
func (b *Book) Len() int { return len(b.records) / recordBytes }

// Score returns the exact score of a position, if the book holds it.
func (b *Book) Score(position connect4.Position) (score int, ok bool) {
	e, ok := b.find(position)
	return e.score, ok
}

// Move returns the perfect player's column and the exact score, if the book holds the position
// and either its move or a child that reaches its score.
func (b *Book) Move(position connect4.Position) (column, score int, ok bool) {
	e, ok := b.find(position)
	if !ok || e.column != 0 {
		return e.column, e.score, ok
	}
	for _, column := range centreFirst {
		if position.CanPlay(column) {
			if score, ok := columnScore(b, position, column); ok && score == e.score {
				return column, score, true
			}
		}
	}
	return 0, 0, false
}

func (b *Book) find(position connect4.Position) (entry, bool) {
	if position.Size() != connect4.Standard {
		return entry{}, false
	}
	k, mirrored := keyOf(position)
	i := sort.Search(b.Len(), func(i int) bool { return b.record(i).key() >= k })
	if i == b.Len() || b.record(i).key() != k {
		return entry{}, false
	}
	return b.record(i).entry().flipped(mirrored), true
}

var centreFirst = connect4.Standard.CentreFirst()

// finder is a Book, or a draft of one.
type finder interface {
	find(position connect4.Position) (entry, bool)
}

// columnScore returns the mover's score in an open column, if that ends the game or f knows it.
func columnScore(f finder, position connect4.Position, column int) (int, bool) {
	switch next := position.After(column); {
	case next.Winner() != connect4.None:
		return connect4.Standard.WinScore(position.Stones()), true
	case next.Over():
		return 0, true
	default:
		e, ok := f.find(next)
		return -e.score, ok
	}
}

// bestKnown returns the highest score among the columns that f knows, and whether it knows all.
func bestKnown(f finder, position connect4.Position) (best int, all bool) {
	best, _ = position.ScoreRange()
	all = true
	for _, column := range position.OpenColumns() {
		if score, ok := columnScore(f, position, column); ok {
			best = max(best, score)
		} else {
			all = false
		}
	}
	return best, all
}
