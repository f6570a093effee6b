// Package engine holds what the games' engines share. Each engine is a package below it, and gives
// a Go program that game's referee, solver and bots in its own process, with no server.
package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/refusal"
)

// Level is a bot's strength. Each game's page in the manual says how its levels play.
type Level int

// The levels, weakest first. They have the same numbers as parlor.match.v1.Level in the API.
const (
	Beginner Level = iota + 1
	Classic
	Medium
	Hard
	Perfect
)

var levelNames = []string{"beginner", "classic", "medium", "hard", "perfect"}

// Validate refuses a number that is none of the levels.
func (l Level) Validate() error {
	if l < Beginner || l > Perfect {
		return refusal.Invalid("UNKNOWN_LEVEL", "there is no level %d: the levels are %s", int(l), strings.Join(levelNames, ", "))
	}
	return nil
}

// String returns the level's name in lower case.
func (l Level) String() string {
	if l.Validate() != nil {
		return fmt.Sprintf("level %d", int(l))
	}
	return levelNames[l-Beginner]
}

// ParseLevel returns the level of a name in any case.
func ParseLevel(name string) (Level, error) {
	i := slices.Index(levelNames, strings.ToLower(name))
	if i < 0 {
		return 0, refusal.Invalid("UNKNOWN_LEVEL", "there is no level %q: the levels are %s", name, strings.Join(levelNames, ", "))
	}
	return Beginner + Level(i), nil
}
