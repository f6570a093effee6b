package strategy

import (
	"context"
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// Table holds the values of a shape's early positions, which take longest to search. A book follows
// one strategy, while a table covers every way to begin: one guess of each class of symmetric ones.
//
// Its file has a line for each position: the floor, the ceiling, the best guess, and the rows that
// lead there, each as a guess and its exact and partial pegs.
//
//	419 419 0223 0000:1,0 0011:1,0
type Table struct {
	space *tally.Space
	root  tableNode
}

type tableNode struct {
	value   Value
	guesses []tableGuess
}

type tableGuess struct {
	code tally.Code
	next map[mastermind.Feedback]*tableNode
}

// tabledFrom returns the fewest secrets that earn a position its line. Smaller ones are proved in a
// moment, and a larger shape has too many of them to list.
func tabledFrom(space *tally.Space) int { return min(100, space.Size()/32) }

//go:embed tables/*.txt
var tableFiles embed.FS

var embeddedTables sync.Map // mastermind.Shape to *Table

// EmbeddedTable returns the table that is built in for a shape, or nil.
func EmbeddedTable(shape mastermind.Shape) *Table {
	if table, ok := embeddedTables.Load(shape); ok {
		return table.(*Table)
	}
	text, err := tableFiles.ReadFile("tables/" + shape.String() + ".txt")
	if err != nil {
		return nil
	}
	table, err := ParseTable(tally.NewSpace(shape), string(text))
	if err != nil {
		panic(fmt.Sprintf("the embedded table for %v is damaged: %v", shape, err))
	}
	embeddedTables.Store(shape, table)
	return table
}

// Value returns the value of the position after some rows, if the table has it. The rows may order
// the pegs and name the colors in any way.
func (t *Table) Value(rows []mastermind.Row) (Value, bool) {
	node, relabelings := &t.root, pegOrders(t.space.Pegs)
	for _, row := range rows {
		if node, relabelings = node.after(t.space, relabelings, row); node == nil {
			return Value{}, false
		}
	}
	value := node.value
	value.Guess = relabelings[0].apply(t.space, value.Guess)
	return value, value.Floor > 0
}

// after finds the guess that one of the relabelings turns into the row's, and follows the row's reply.
func (n *tableNode) after(space *tally.Space, relabelings []relabeling, row mastermind.Row) (*tableNode, []relabeling) {
	played := tally.Pack(row.Guess)
	for _, guess := range n.guesses {
		if kept := turning(space, relabelings, guess.code, played); len(kept) > 0 {
			return guess.next[row.Feedback], kept
		}
	}
	return nil, nil
}

// ParseTable reads what WriteTable wrote.
func ParseTable(space *tally.Space, text string) (*Table, error) {
	t := &Table{space: space}
	for line := range strings.Lines(text) {
		if err := t.parseLine(strings.Fields(line)); err != nil {
			return nil, fmt.Errorf("line %q: %w", line, err)
		}
	}
	return t, nil
}

func (t *Table) parseLine(words []string) error {
	const valueWords = 3
	if len(words) < valueWords {
		return io.ErrUnexpectedEOF
	}
	node := &t.root
	for _, word := range words[valueWords:] {
		text, counts, _ := strings.Cut(word, ":")
		guess, err := t.space.ParseCode(text)
		if err != nil {
			return err
		}
		var reply mastermind.Feedback
		if _, err := fmt.Sscanf(counts, "%d,%d", &reply.Exact, &reply.Partial); err != nil {
			return err
		}
		node = node.child(tally.Pack(guess), reply)
	}
	best, err := t.space.ParseCode(words[2])
	if err != nil {
		return err
	}
	node.value.Guess = tally.Pack(best)
	_, err = fmt.Sscan(words[0]+" "+words[1], &node.value.Floor, &node.value.Ceiling)
	return err
}

// child returns the node after a row, which it adds if need be.
func (n *tableNode) child(guess tally.Code, reply mastermind.Feedback) *tableNode {
	i := slices.IndexFunc(n.guesses, func(g tableGuess) bool { return g.code == guess })
	if i < 0 {
		i = len(n.guesses)
		n.guesses = append(n.guesses, tableGuess{code: guess, next: map[mastermind.Feedback]*tableNode{}})
	}
	next := n.guesses[i].next
	if next[reply] == nil {
		next[reply] = new(tableNode)
	}
	return next[reply]
}

// WriteTable searches every position after 1 to depth rows at one width, and writes the table's file.
// The empty board needs no line, since the book has its value.
func WriteTable(ctx context.Context, w io.Writer, space *tally.Space, depth, width int) error {
	s := NewSearcher(ctx, space)
	var visit func(at Position, path string, depth int) error
	visit = func(at Position, path string, depth int) error {
		if depth == 0 {
			return nil
		}
		// Colors that no secret has are not merged here: a look-up goes by the guesses alone.
		colors := palette{unplayed: at.symmetry.unplayed}
		for _, guess := range at.symmetry.lowestOf(space, colors, colors.guesses(space)) {
			for _, next := range at.branches(space, guess) {
				if len(next.Secrets) < tabledFrom(space) {
					continue
				}
				a := []*appraisal{{at: next, Value: Glance(space, next.Secrets)}}
				if s.narrow(a, width); width != Exhaustive {
					s.raiseFloors(a)
				}
				if err := ctx.Err(); err != nil {
					return err
				}
				code := space.Unpack(guess)
				reply := mastermind.Judge(space.Unpack(next.Secrets[0]), code)
				rows := fmt.Sprintf("%s %v:%d,%d", path, code, reply.Exact, reply.Partial)
				if _, err := fmt.Fprintf(w, "%d %d %v%s\n", a[0].Floor, a[0].Ceiling, space.Unpack(a[0].Guess), rows); err != nil {
					return err
				}
				if err := visit(next, rows, depth-1); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return visit(Start(space), "", depth)
}
