package strategy

import (
	"cmp"
	"context"
	"slices"

	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// Builder improves a strategy step by step. It always has a whole tree, and can be stopped, saved
// and resumed. A step is one line: the search below one reply to one opening.
type Builder struct {
	space    *tally.Space
	openings []*opening
}

// opening is a first guess, one for each class of symmetric ones.
type opening struct {
	guess tally.Code
	lines []*line // by reply
}

type line struct {
	at    Position
	tree  *Tree
	cost  int
	floor int // proved
	width int // of the widest finished search
}

// NewBuilder starts a search on a shape of up to tally.MaxSecrets codes.
func NewBuilder(space *tally.Space) *Builder {
	b, start := &Builder{space: space}, Start(space)
	colors := start.palette(space)
	floors := floorKnots(space, start.fan, space.Size(), nil)
	for _, guess := range start.symmetry.lowestOf(space, colors, colors.guesses(space)) {
		o := &opening{guess: guess}
		for _, at := range start.branches(space, guess) {
			n := len(at.Secrets)
			l := &line{at: at, cost: n * (n + 1) / 2, floor: tally.Weight(floors, n)}
			if n > leafSize {
				l.cost++ // worse than trying the secrets in turn, so that the first search finds a tree
			}
			o.lines = append(o.lines, l)
		}
		b.openings = append(b.openings, o)
	}
	return b
}

// Widen searches at a width, skipping what was searched at least as widely before. It calls stepped
// after each line.
func (b *Builder) Widen(ctx context.Context, width, threads int, stepped func() error) error {
	team := newTeam(ctx, b.space, threads)
	slices.SortStableFunc(b.openings, func(x, y *opening) int { return cmp.Compare(x.cost(), y.cost()) })
	var contenders []*opening
	for _, o := range b.openings {
		if b.contends(o, width) {
			contenders = append(contenders, o)
		}
	}
	for _, o := range contenders {
		for _, l := range o.smallestFirst() {
			if l.width >= width || l.floor == l.cost {
				continue
			}
			if err := b.step(ctx, team, o, l, width); err != nil {
				return err
			}
			if err := stepped(); err != nil {
				return err
			}
		}
	}
	return nil
}

// contends reports whether an opening is worth searching. The wider the search, the less one can
// still gain on the leader; only a proof must go through them all.
func (b *Builder) contends(o *opening, width int) bool {
	if width == Exhaustive || !o.searched() {
		return true
	}
	leader := b.leader().cost()
	return o.cost()-leader <= leader/(25*width)
}

func (b *Builder) step(ctx context.Context, team team, o *opening, l *line, width int) error {
	budget := l.cost
	if width == Exhaustive {
		// The line matters only if it lets its opening overtake the leader.
		budget = min(budget, b.leader().cost()-(o.floor()-l.floor))
	}
	if budget <= l.floor {
		l.width = width
		return nil
	}
	tree, cost := team.search(l.at, width, budget)
	if err := ctx.Err(); err != nil {
		return err
	}
	if tree != nil {
		l.tree, l.cost = tree, cost
	}
	if width == Exhaustive {
		l.floor = cost
	}
	l.width = width
	return nil
}

func (b *Builder) leader() *opening {
	return slices.MinFunc(b.openings, func(x, y *opening) int { return cmp.Compare(x.cost(), y.cost()) })
}

// Book returns the best strategy so far, or nil until one opening has been searched.
func (b *Builder) Book() *Book {
	leader := b.leader()
	if !leader.searched() {
		return nil
	}
	book := &Book{space: b.space, Tree: &Tree{Guess: leader.guess}, Optimal: true}
	for _, l := range leader.lines {
		book.Tree.Next = append(book.Tree.Next, l.tree)
	}
	for _, o := range b.openings {
		book.Optimal = book.Optimal && o.floor() >= leader.cost()
	}
	return book
}

// cost and floor leave out the first guess of each game, which is the same for every opening.
func (o *opening) cost() (sum int) {
	for _, l := range o.lines {
		sum += l.cost
	}
	return sum
}

func (o *opening) floor() (sum int) {
	for _, l := range o.lines {
		sum += l.floor
	}
	return sum
}

func (o *opening) searched() bool {
	return !slices.ContainsFunc(o.lines, func(l *line) bool { return l.tree == nil && len(l.at.Secrets) > leafSize })
}

func (o *opening) smallestFirst() []*line {
	return slices.SortedStableFunc(slices.Values(o.lines), func(x, y *line) int {
		return cmp.Compare(len(x.at.Secrets), len(y.at.Secrets))
	})
}
