package connect4dev

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/testset"
	"github.com/parlor/parlor/internal/engine/connect4"
)

// sample is a position with its published score.
type sample struct {
	moves    string
	position connect4.Position
	score    int
}

func (s sample) check(score int) error {
	if score != s.score {
		return fmt.Errorf("%s got the score %d, not %d", s.moves, score, s.score)
	}
	return nil
}

// readSet returns a file's first so many samples, or all of them for 0.
func readSet(name string, first int) (set []sample, err error) {
	err = testset.Each(name, first, func(line string) error {
		s, err := parseSample(line)
		set = append(set, s)
		return err
	})
	return set, err
}

func parseSample(line string) (sample, error) {
	fields := strings.Fields(line)
	score, err := strconv.Atoi(fields[len(fields)-1])
	if len(fields) != 2 || err != nil {
		return sample{}, fmt.Errorf("%.50q is not moves and a score", line)
	}
	moves, err := connect4.ParseMoves(fields[0])
	if err != nil {
		return sample{}, err
	}
	position, err := connect4.ReplayUnfinished(connect4.Standard, moves)
	return sample{moves: fields[0], position: position, score: score}, err
}
