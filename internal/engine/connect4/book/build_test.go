package book

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

// latePlan is a book that is quick to build, because it starts in the middle of a game.
func latePlan(t *testing.T) Plan {
	root := connect4test.Position(t, connect4.Standard, "444444355553333526")
	return Plan{Root: root, LineStones: root.Stones() + 5, ScoreStones: root.Stones() + 3}
}

func build(t *testing.T, plan Plan, from *Book) (*Book, Progress) {
	builder := NewBuilder(plan, from, solver.New(0), 2)
	require.NoError(t, builder.Run(t.Context()))
	b, err := Parse(string(builder.Book().Bytes()))
	require.NoError(t, err)
	return b, builder.Progress()
}

func fullCheck(t *testing.T, b *Book, plan Plan) *Audit {
	audit := Check(b, plan)
	audit.Resolve(t.Context(), solver.New(0), 2, b.Len(), rand.New(rand.NewPCG(1, 2)))
	return audit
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
			t.Fatalf("no move after %s", name(position))
		}
		if score > 0 && position.MovesToWin(score) <= quickWin {
			return
		}
		next := position.After(column)
		for _, reply := range next.OpenColumns() {
			walk(next.After(reply))
		}
	}
	walk(plan.Root)
	for _, column := range plan.Root.OpenColumns() {
		walk(plan.Root.After(column))
	}
	return len(turns)
}

func TestABuiltBookHoldsWhatItsPlanAsks(t *testing.T) {
	plan := latePlan(t)
	b, _ := build(t, plan, &Book{})
	assert.Greater(t, requireLines(t, b, plan), 30)

	audit := fullCheck(t, b, plan)
	require.NoError(t, audit.Err())
	assert.Zero(t, audit.Missing)
	assert.Positive(t, audit.Inner)
	assert.NotEmpty(t, audit.Outer)

	referee := solver.New(0)
	for _, position := range children(children([]connect4.Position{plan.Root})) {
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
	left int
}

func (c *endsAfter) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptedBuildLeavesASoundBookAndGoesOnFromIt(t *testing.T) {
	plan, b, s, interruptions := latePlan(t), &Book{}, solver.New(0), 0
	for patience := 1; ; patience += 7 {
		builder := NewBuilder(plan, b, s, 1)
		err := builder.Run(&endsAfter{Context: t.Context(), left: patience})
		require.GreaterOrEqual(t, builder.Book().Len(), b.Len())
		b = builder.Book()
		require.NoError(t, Check(b, plan).Err())
		if err == nil {
			break
		}
		interruptions++
	}
	assert.Greater(t, interruptions, 5)
	requireLines(t, b, plan)
	audit := fullCheck(t, b, plan)
	require.NoError(t, audit.Err())
	assert.Zero(t, audit.Missing)

	again, progress := build(t, plan, b)
	assert.Equal(t, b, again)
	assert.Zero(t, progress.Nodes)
}

func TestCheckCatchesPlantedFaults(t *testing.T) {
	plan := latePlan(t)
	sound, _ := build(t, plan, &Book{})
	planted := func(position connect4.Position, change func(*entry)) *Book {
		d := newDraft(sound)
		k, _ := keyOf(position)
		e := d.entries[k]
		change(&e)
		d.entries[k] = e
		return d.book()
	}
	raise := func(e *entry) { e.score++ }

	assert.ErrorContains(t, Check(planted(plan.Root, raise), plan).Err(), "but its best known column scores")
	assert.ErrorContains(t, Check(planted(plan.Root, func(e *entry) { e.column = 4 }), plan).Err(), "column 4, which is full")
	assert.ErrorContains(t, Check(planted(connect4.Empty(connect4.Standard), raise), plan).Err(), "1 entries are of no position")

	// A raised score that is the parent's best would show there, so this takes one that is not.
	for _, position := range Check(sound, plan).Outer {
		if b := planted(position, raise); Check(b, plan).Err() == nil {
			assert.ErrorContains(t, fullCheck(t, b, plan).Err(), "but a search finds")
			return
		}
	}
	t.Fatal("no fault needed a search")
}
