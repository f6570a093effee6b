// Package book is the opening book of the 7 × 6 board, with its builder and its check.
//
// It holds the exact score of the early positions, and the perfect player's own lines: one best move
// for that player, and every reply to it. A position and its mirror image share an entry. Any subset
// of the entries is a valid book, so the builder's checkpoint is a book too.
package book

import (
	_ "embed"
	"math/bits"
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

// Book holds exact scores and best moves.
type Book struct {
	index          *index
	codes, records string // as in the file, which is searched where it lies
}

// Empty returns a book with room for what a plan asks, and no entry.
func Empty(plan Plan) *Book {
	x := newIndex(plan.Size, plan.ScoreStones)
	return &Book{index: x, codes: packCodes(make([]code, x.slots))}
}

// Reach returns the most stones with which ScoreOfBits may know a position of a board, or 0.
func (b *Book) Reach(size connect4.Size) (stones int) {
	if size != b.index.size {
		return 0
	}
	return b.index.stones
}

// ScoreOfBits is Score within the book's Reach, for a search, which has only the low words of what
// Position.Bits returns.
func (b *Book) ScoreOfBits(mover, occupied uint64) (score int, ok bool) {
	// After a Pass the mover may have too many stones, and the index has no slot for that.
	if stones := bits.OnesCount64(occupied); stones > b.index.stones || bits.OnesCount64(mover) != stones/2 {
		return 0, false
	}
	return b.code(b.index.slot(keyOfBits(b.index.size, mover, occupied))).score()
}

// Score returns the exact score of a position, if the book holds it.
func (b *Book) Score(position connect4.Position) (score int, ok bool) {
	switch {
	case position.Size() != b.index.size:
		return 0, false
	case position.Stones() <= b.index.stones:
		return indexed{b}.Score(position)
	default:
		e, ok := b.line(position)
		return e.score, ok
	}
}

// Move returns the perfect player's column and the exact score, if the book holds the position
// and either its move or enough children to tell the most central of its best columns.
func (b *Book) Move(position connect4.Position) (column, score int, ok bool) {
	if score, ok = b.Score(position); !ok {
		return 0, 0, false
	}
	if e, _ := b.line(position); e.column != 0 {
		return e.column, score, true
	}
	// The choice must not change as the book grows, so an unknown column ends the search for it.
	for _, column := range position.Size().CentreFirst() {
		if !position.CanPlay(column) {
			continue
		}
		if reached, ok := columnScore(b, position, column); ok && reached == score {
			return column, score, true
		} else if !ok && position.WinningColumn() == 0 {
			break
		}
	}
	return 0, 0, false
}

// line returns the record of a position on the book's board.
func (b *Book) line(position connect4.Position) (entry, bool) {
	k, mirrored := leastKey(position)
	i := sort.Search(b.recordCount(), func(i int) bool { return b.record(i).key() >= k })
	if i == b.recordCount() || b.record(i).key() != k {
		return entry{}, false
	}
	return b.record(i).entry().flipped(b.index.size, mirrored), true
}

// scorer is a Book, or a draft of one.
type scorer interface {
	Score(position connect4.Position) (score int, ok bool)
}

// indexed is a book without its records.
type indexed struct{ book *Book }

func (b indexed) Score(position connect4.Position) (int, bool) {
	mover, occupied := position.Bits()
	return b.book.ScoreOfBits(mover.Lo, occupied.Lo)
}

// columnScore returns the mover's score in an open column, if that ends the game or s knows it.
func columnScore(s scorer, position connect4.Position, column int) (int, bool) {
	switch next := position.After(column); {
	case next.Winner() != connect4.None:
		return position.Size().WinScore(position.Stones()), true
	case next.Over():
		return 0, true
	default:
		score, ok := s.Score(next)
		return -score, ok
	}
}

// bestKnown returns the highest score among the columns that s knows, and whether that is proved to
// be the position's: s knows every column, or one of them wins at once.
func bestKnown(s scorer, position connect4.Position) (best int, proved bool) {
	best, highest := position.ScoreRange()
	all := true
	for column := 1; column <= position.Size().Columns; column++ {
		if !position.CanPlay(column) {
			continue
		}
		if score, ok := columnScore(s, position, column); ok {
			best = max(best, score)
		} else {
			all = false
		}
	}
	return best, all || best == highest
}
