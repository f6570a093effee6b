// Package bot chooses Connect 4 moves at five levels, on every board size.
//
// The four weaker levels never look at the clock or at anything shared, so their moves follow from
// the position and the seed alone. The perfect level ignores the seed, and repeats its moves wherever
// it has the time to prove them.
package bot

import (
	"fmt"
	"slices"
	"strings"
)

// Level is a bot's strength.
type Level int

const (
	// Beginner sees only lines of three, and not all of them.
	Beginner Level = iota + 1
	// Classic wins, blocks and makes threats by a fixed rule, and otherwise plays at random.
	Classic
	// Medium looks a few moves ahead, and has strong whims.
	Medium
	// Hard searches much further, and has slight whims.
	Hard
	// Perfect plays a best move whenever it can prove one in time.
	Perfect
)

var levelNames = []string{"beginner", "classic", "medium", "hard", "perfect"}

func (l Level) String() string { return levelNames[l-Beginner] }

// ParseLevel returns the level of a name in any case.
func ParseLevel(name string) (Level, error) {
	i := slices.Index(levelNames, strings.ToLower(name))
	if i < 0 {
		return 0, fmt.Errorf("there is no level %q: the levels are %s", name, strings.Join(levelNames, ", "))
	}
	return Beginner + Level(i), nil
}
