package strategy

import (
	"context"
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// Book is the best strategy that is known for a shape.
type Book struct {
	Tree *Tree
	// Optimal says that an exhaustive search found no lower total.
	Optimal bool

	space  *tally.Space
	played sync.Once
	totals Totals
	costed sync.Once
	costs  map[*Tree]int // of each subtree, over the secrets that reach it
}

// The first line of a book's file is one of these, and its tree follows.
const (
	optimalHeading  = "optimal"
	unprovedHeading = "best found"
)

//go:embed books/*.txt
var files embed.FS

var embedded sync.Map // mastermind.Shape to *Book

// Embedded returns the book that is built in for a shape, or nil.
func Embedded(shape mastermind.Shape) *Book {
	if book, ok := embedded.Load(shape); ok {
		return book.(*Book)
	}
	text, err := files.ReadFile("books/" + shape.String() + ".txt")
	if err != nil {
		return nil
	}
	book, err := ParseBook(tally.NewSpace(shape), string(text))
	if err != nil {
		panic(fmt.Sprintf("the embedded book for %v is damaged: %v", shape, err))
	}
	embedded.Store(shape, book)
	return book
}

// ParseBook reads what Book.String wrote.
func ParseBook(space *tally.Space, text string) (*Book, error) {
	heading, guesses, _ := strings.Cut(text, "\n")
	heading = strings.TrimSpace(heading)
	if heading != optimalHeading && heading != unprovedHeading {
		return nil, fmt.Errorf("a book begins with %q or %q, not %q", optimalHeading, unprovedHeading, heading)
	}
	tree, err := ParseTree(space, space.All(), guesses)
	if err != nil {
		return nil, err
	}
	return &Book{Tree: tree, Optimal: heading == optimalHeading, space: space}, nil
}

// String returns the book's file.
func (b *Book) String() string {
	heading := unprovedHeading
	if b.Optimal {
		heading = optimalHeading
	}
	return heading + "\n" + b.Tree.Format(b.space) + "\n"
}

// Totals plays the book against every secret.
func (b *Book) Totals() Totals {
	b.played.Do(func() { b.totals = b.Tree.Play(b.space, b.space.All()) })
	return b.totals
}

// Next returns the book's guess after some rows, if they follow it and leave more than two secrets.
// The rows may order the pegs and name the colors in any way: 5531 follows a book that has 0012.
func (b *Book) Next(rows []mastermind.Row) (tally.Code, bool) {
	tree, guess := b.follow(rows)
	return guess, tree != nil
}

// follow returns the tree after some rows, or nil, and its guess in the rows' own labels.
func (b *Book) follow(rows []mastermind.Row) (*Tree, tally.Code) {
	tree, relabelings := b.Tree, pegOrders(b.space.Pegs)
	for _, row := range rows {
		relabelings = turning(b.space, relabelings, tree.Guess, tally.Pack(row.Guess))
		if len(relabelings) == 0 || row.Cracked() {
			return nil, tally.Code{}
		}
		if tree = tree.Next[b.space.Number(row.Feedback)]; tree == nil {
			return nil, tally.Code{}
		}
	}
	return tree, relabelings[0].apply(b.space, tree.Guess)
}

// value returns the value of the position after some rows, where Next has a guess.
func (b *Book) value(rows []mastermind.Row) (Value, bool) {
	tree, guess := b.follow(rows)
	if tree == nil {
		return Value{}, false
	}
	b.costed.Do(func() {
		b.costs = map[*Tree]int{}
		b.addCosts(b.Tree, b.space.All())
	})
	value := Value{Ceiling: b.costs[tree], Guess: guess}
	if b.Optimal {
		value.Floor = value.Ceiling
	}
	return value, true
}

func (b *Book) addCosts(tree *Tree, secrets []tally.Code) int {
	cost := len(secrets)
	if tree == nil {
		return cost * (cost + 1) / 2
	}
	parts := b.space.Parts(secrets, tree.Guess)
	for reply, next := range tree.Next {
		cost += b.addCosts(next, parts[reply])
	}
	b.costs[tree] = cost
	return cost
}

// Best returns the embedded book, or else what a search of some seconds finds: a proof on the
// smallest shapes, a look ahead on the others, and most parts beyond tally.MaxSecrets codes.
func Best(ctx context.Context, space *tally.Space, threads int) (*Book, error) {
	if book := Embedded(space.Shape); book != nil {
		return book, nil
	}
	var widths []int
	switch size := space.Size(); {
	case size <= 1000:
		widths = []int{1, 4, Exhaustive}
	case size <= 8000:
		widths = []int{1, 4}
	case size <= tally.MaxSecrets:
		widths = []int{1}
	default:
		tree, err := Greedy(ctx, space, MostParts, threads)
		return &Book{Tree: tree, space: space}, err
	}
	builder := NewBuilder(space)
	for _, width := range widths {
		if err := builder.Widen(ctx, width, threads, func() error { return nil }); err != nil {
			return nil, err
		}
	}
	return builder.Book(), nil
}
