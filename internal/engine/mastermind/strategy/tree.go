package strategy

import (
	"errors"
	"fmt"
	"strings"

	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// leafSize is the most secrets that need no tree: it is best to try them in order.
const leafSize = 2

// Tree is a strategy. The nil tree tries the secrets in order.
type Tree struct {
	Guess tally.Code
	// Next is the strategy after each reply but the win.
	Next []*Tree
}

// Totals describes a strategy's games against all secrets.
type Totals struct {
	Games   int
	Guesses int
	Worst   int
}

// Mean returns the guesses in an average game.
func (t Totals) Mean() float64 { return float64(t.Guesses) / float64(t.Games) }

// Play plays a game against each of the secrets, which must be those that the tree was made for.
func (t *Tree) Play(space *tally.Space, secrets []tally.Code) Totals {
	totals := Totals{Games: len(secrets)}
	t.play(space, secrets, 1, &totals)
	return totals
}

func (t *Tree) play(space *tally.Space, secrets []tally.Code, row int, totals *Totals) {
	if t == nil {
		for i := range secrets {
			totals.Guesses += row + i
			totals.Worst = max(totals.Worst, row+i)
		}
		return
	}
	parts := space.Parts(secrets, t.Guess)
	if len(parts[space.Win]) > 0 {
		totals.Guesses += row
	}
	for reply, next := range t.Next {
		next.play(space, parts[reply], row+1, totals)
	}
}

// Format lists the tree's guesses depth first, with a line for each subtree of the third guess. The
// tree's shape needs no marks: it follows from playing the guesses.
func (t *Tree) Format(space *tally.Space) string {
	var text strings.Builder
	var write func(t *Tree, depth int)
	write = func(t *Tree, depth int) {
		switch {
		case t == nil:
			return
		case depth > 2:
			text.WriteString(" ")
		case depth > 0:
			text.WriteString("\n" + strings.Repeat("\t", depth))
		}
		text.WriteString(space.Unpack(t.Guess).String())
		for _, next := range t.Next {
			write(next, depth+1)
		}
	}
	write(t, 0)
	return text.String()
}

// ParseTree reads what Format wrote of a tree for these secrets.
func ParseTree(space *tally.Space, secrets []tally.Code, text string) (*Tree, error) {
	p := treeParser{space: space, words: strings.Fields(text)}
	tree, err := p.parse(secrets)
	if err == nil && len(p.words) > 0 {
		return nil, fmt.Errorf("the tree has %d guesses too many", len(p.words))
	}
	return tree, err
}

type treeParser struct {
	space *tally.Space
	words []string
}

func (p *treeParser) parse(secrets []tally.Code) (*Tree, error) {
	if len(secrets) <= leafSize {
		return nil, nil
	}
	if len(p.words) == 0 {
		return nil, errors.New("the tree ends early")
	}
	guess, err := p.space.ParseCode(p.words[0])
	if err != nil {
		return nil, fmt.Errorf("guess %q in the tree: %w", p.words[0], err)
	}
	p.words = p.words[1:]
	tree := &Tree{Guess: tally.Pack(guess), Next: make([]*Tree, p.space.Win)}
	parts := p.space.Parts(secrets, tree.Guess)
	for reply := range tree.Next {
		if tree.Next[reply], err = p.parse(parts[reply]); err != nil {
			return nil, err
		}
	}
	return tree, nil
}
