package book

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

// smallPlan is a book that is quick to build. As in the shipped one, its lines go beyond its scores.
var smallPlan = Plan{Size: connect4.Size{Columns: 5, Rows: 4}, LineStones: 7, ScoreStones: 4}

func newBuilder(t *testing.T, from *Book, s *solver.Solver, threads int) *Builder {
	builder, err := NewBuilder(smallPlan, from, s, threads)
	require.NoError(t, err)
	return builder
}

func build(t *testing.T, from *Book) (*Book, Progress) {
	builder := newBuilder(t, from, solver.New(0), 2)
	require.NoError(t, builder.Run(t.Context()))
	b, err := Parse(string(builder.Book().Bytes()))
	require.NoError(t, err)
	return b, builder.Progress()
}

// check draws every outer entry as its sample.
func check(b *Book) *Audit { return Check(b, math.MaxInt, rand.New(rand.NewPCG(1, 2))) }

func fullCheck(t *testing.T, b *Book) *Audit {
	audit := check(b)
	audit.Resolve(t.Context(), solver.New(0), 2)
	return audit
}

func requireComplete(t *testing.T, b *Book) {
	assert.Greater(t, requireLines(t, b, smallPlan), 30)
	audit := fullCheck(t, b)
	require.NoError(t, audit.Err())
	for _, layer := range audit.Layers[:smallPlan.ScoreStones] {
		require.Equal(t, Layer{Inner: layer.Inner}, layer)
	}
	last := audit.Layers[smallPlan.ScoreStones]
	require.True(t, last.Outer > 0 && last.Missing == 0)
}

// requireLines meets the book's moves, as either side, with every reply, and returns the number of
// the player's turns. It fails where a line ends sooner than the plan allows.
func requireLines(t *testing.T, b *Book, plan Plan) int {
	turns := map[connect4.Position]bool{}
	var walk func(connect4.Position)
	walk = func(position connect4.Position) {
		if position.Over() || position.Stones() > plan.LineStones || turns[position] {
			return
		}
		turns[position] = true
		column, score, ok := b.Move(position)
		if !ok {
			t.Fatalf("no move after %s", Name(position))
		}
		if score > 0 && position.MovesToWin(score) <= quickWin {
			return
		}
		next := position.After(column)
		for _, reply := range next.OpenColumns() {
			walk(next.After(reply))
		}
	}
	root := connect4.Empty(plan.Size)
	walk(root)
	for _, column := range root.OpenColumns() {
		walk(root.After(column))
	}
	return len(turns)
}

func TestABuiltBookHoldsWhatItsPlanAsks(t *testing.T) {
	b, _ := build(t, Empty(smallPlan))
	requireComplete(t, b)

	referee := solver.New(0)
	for position := range b.index.positions(smallPlan.ScoreStones - 1) {
		for _, image := range []connect4.Position{position, position.Mirror()} {
			column, score, ok := b.Move(image)
			require.True(t, ok)
			require.Equal(t, score, referee.Solve(t.Context(), image, solver.Options{}).Min)
			require.Equal(t, -score, referee.Solve(t.Context(), image.After(column), solver.Options{}).Min)
		}
	}
}

// endsAfter is a context that ends after it has been asked so many times.
type endsAfter struct {
	context.Context
	left atomic.Int64
}

func (c *endsAfter) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptedBuildLeavesASoundBookAndGoesOnFromIt(t *testing.T) {
	b, s, interruptions := Empty(smallPlan), solver.New(0), 0
	for patience := int64(1); ; patience += patience/2 + 7 {
		builder, ctx := newBuilder(t, b, s, 1), &endsAfter{Context: t.Context()}
		ctx.left.Store(patience)
		err := builder.Run(ctx)
		for slot := range b.index.slots {
			require.Contains(t, []code{0, builder.draft.codes[slot]}, b.code(slot), "no score is lost")
		}
		b = builder.Book()
		require.NoError(t, check(b).Err())
		if err == nil {
			break
		}
		interruptions++
	}
	assert.Greater(t, interruptions, 5)
	requireComplete(t, b)

	again, progress := build(t, b)
	assert.Equal(t, b, again)
	assert.Zero(t, progress.Nodes)
}

func TestABuilderRefusesTheBookOfAnotherPlan(t *testing.T) {
	_, err := NewBuilder(Shipped, Empty(smallPlan), solver.New(0), 1)
	assert.ErrorContains(t, err, "up to 4 stones on 5x4, not 12 on 7x6")
}

func TestAPartOfABookGivesTheSameScoresAndMovesAsTheWhole(t *testing.T) {
	whole, _ := build(t, Empty(smallPlan))
	d, random := newDraft(whole), rand.New(rand.NewPCG(1, 2))
	for slot := range d.codes {
		if random.IntN(3) == 0 {
			d.codes[slot] = 0
		}
	}
	part, s, moves := d.book(), solver.New(0), 0
	for position := range whole.index.positions(smallPlan.ScoreStones - 1) {
		wantColumn, wantScore, _ := whole.Move(position)
		require.Equal(t, wantScore, s.Solve(t.Context(), position, solver.Options{Book: part}).Min)
		if column, _, ok := part.Move(position); ok {
			require.Equal(t, wantColumn, column)
			moves++
		}
	}
	assert.Greater(t, moves, 10)
}

func TestCheckCatchesPlantedFaults(t *testing.T) {
	sound, _ := build(t, Empty(smallPlan))
	planted := func(change func(*draft)) *Book {
		d := newDraft(sound)
		change(d)
		return d.book()
	}
	raised := func(position connect4.Position) *Book {
		return planted(func(d *draft) { d.codes[d.index.slot(keyOf(position))]++ })
	}
	root := connect4.Empty(smallPlan.Size)

	assert.ErrorContains(t, check(raised(root)).Err(), "but its best known column scores")
	for want, change := range map[string]func(*draft){
		"plays in column 9, which is not open": func(d *draft) { d.lines[keyOf(root)] = entry{column: 9} },
		"but its move in column 1 scores -1":   func(d *draft) { d.lines[keyOf(root)] = entry{column: 1} },
		"but 3 beside its move":                func(d *draft) { d.lines[keyOf(root)] = entry{score: 3, column: 3} },
		"1 entries are of no position":         func(d *draft) { d.codes[slices.Index(d.codes, 0)] = codeOf(0) },
		"2 entries are of no position":         func(d *draft) { d.lines[1], d.lines[2] = entry{}, entry{} },
	} {
		assert.ErrorContains(t, check(planted(change)).Err(), want)
	}

	// A raised score that is the parent's best would show there, so this takes one that is not.
	for _, position := range check(sound).Sample {
		if b := raised(position); check(b).Err() == nil {
			assert.ErrorContains(t, fullCheck(t, b).Err(), "but a search finds")
			return
		}
	}
	t.Fatal("no fault needed a search")
}
