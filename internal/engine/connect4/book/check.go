package book

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

// maxFaults keeps the report on a badly damaged book short.
const maxFaults = 100

// Audit is a check of a book against itself, and then against the solver.
type Audit struct {
	// Layers has a count for each number of stones.
	Layers []Layer
	// Sample is a random choice among the outer entries.
	Sample []connect4.Position

	book       *Book
	sampleSize int
	random     *rand.Rand
	outer      int
	recorded   map[key]bool // the records that were met

	mu     sync.Mutex
	faults []error
}

// Layer counts the positions with some number of stones, a mirrored pair as one.
type Layer struct {
	// Inner entries are proved by their children, or by a win with the next stone.
	Inner int
	// Outer entries can be proved only by a search.
	Outer int
	// Missing positions have a slot in the book, and no score yet.
	Missing int
}

// Check holds every entry of a book to the entries of its children, and draws a sample of the
// entries that this cannot prove.
func Check(b *Book, sampleSize int, random *rand.Rand) *Audit {
	a := &Audit{book: b, sampleSize: sampleSize, random: random, recorded: map[key]bool{}}
	if strays := a.checkCodes() + a.checkRecords(); strays > 0 {
		a.faults = append(a.faults, fmt.Errorf("%d entries are of no position that the book leads to", strays))
	}
	return a
}

// checkCodes returns the number of scores that are in the slot of no position.
func (a *Audit) checkCodes() (strays int) {
	x := a.book.index
	for slot := range x.slots {
		if a.book.code(slot) != 0 {
			strays++
		}
	}
	for position := range x.positions(x.stones) {
		if score, held := a.book.Score(position); held {
			// Looking for millions of children among the records would take long, and prove few.
			a.checkScore(indexed{a.book}, position, score)
			if strays--; position.Stones() < x.stones {
				a.checkLine(position) // an early position may have a move without being on a line
			}
		} else {
			a.layer(position).Missing++
		}
	}
	return strays
}

// checkRecords follows the perfect player's lines, and returns the number of records that are
// neither on one nor of an early position.
func (a *Audit) checkRecords() (strays int) {
	root := connect4.Empty(a.book.index.size)
	for turns := append(children(root), root); len(turns) > 0; {
		var between []connect4.Position
		for _, position := range turns {
			if e := a.checkLine(position); position.CanPlay(e.column) {
				between = append(between, position.After(e.column))
				a.checkLine(position.After(e.column))
			}
		}
		turns = children(between...)
	}
	return a.book.recordCount() - len(a.recorded)
}

// checkLine returns a position's record, if it has one, and checks it the first time.
func (a *Audit) checkLine(position connect4.Position) entry {
	e, held := a.book.line(position)
	if k, _ := leastKey(position); held && !a.recorded[k] {
		a.recorded[k] = true
		a.checkRecord(position, e)
	}
	return e
}

func (a *Audit) checkRecord(position connect4.Position, e entry) {
	if position.Stones() > a.book.index.stones {
		a.checkScore(a.book, position, e.score)
	} else if score, _ := a.book.Score(position); score != e.score {
		a.fault(position, "has the score %d, but %d beside its move", score, e.score)
	}
	if e.column == 0 {
		return
	}
	if !position.CanPlay(e.column) {
		a.fault(position, "plays in column %d, which is not open", e.column)
	} else if score, ok := columnScore(a.book, position, e.column); ok && score != e.score {
		a.fault(position, "has the score %d, but its move in column %d scores %d", e.score, e.column, score)
	}
}

func (a *Audit) checkScore(known scorer, position connect4.Position, score int) {
	best, proved := bestKnown(known, position)
	if best > score || proved && best < score {
		a.fault(position, "has the score %d, but its best known column scores %d", score, best)
	}
	if proved {
		a.layer(position).Inner++
		return
	}
	a.layer(position).Outer++
	// Reservoir sampling gives each outer entry the same chance, without a list of millions.
	if a.outer++; len(a.Sample) < a.sampleSize {
		a.Sample = append(a.Sample, position)
	} else if i := a.random.IntN(a.outer); i < a.sampleSize {
		a.Sample[i] = position
	}
}

func (a *Audit) layer(position connect4.Position) *Layer {
	for len(a.Layers) <= position.Stones() {
		a.Layers = append(a.Layers, Layer{})
	}
	return &a.Layers[position.Stones()]
}

// Resolve searches the sample without the book.
func (a *Audit) Resolve(ctx context.Context, s *solver.Solver, threads int) {
	inParallel(ctx, threads, len(a.Sample), slices.Values(a.Sample), func(position connect4.Position) {
		score, _ := a.book.Score(position)
		e, _ := a.book.line(position)
		if result := s.Solve(ctx, position, solver.Options{}); result.Exact() && result.Min != score {
			a.fault(position, "has the score %d, but a search finds %d", score, result.Min)
		} else if position.CanPlay(e.column) && s.AtLeast(ctx, position.After(e.column), 1-score, solver.Options{}).Min > -score {
			a.fault(position, "has the score %d, but a search finds less for its move in column %d", score, e.column)
		}
	})
}

func (a *Audit) fault(position connect4.Position, format string, args ...any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.faults) < maxFaults {
		a.faults = append(a.faults, fmt.Errorf("the position %s %s", Name(position), fmt.Sprintf(format, args...)))
	}
}

// Err returns the first faults found, a line each, or nil.
func (a *Audit) Err() error { return errors.Join(a.faults...) }

// Name returns moves that lead to a position, for pasting into `parlor connect4 solve`.
func Name(position connect4.Position) string {
	_, moves, err := connect4.ParseGrid(position.Grid())
	if err != nil {
		return fmt.Sprint(position.Grid())
	}
	return connect4.FormatMoves(moves)
}
