package connect4dev

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/parlor/parlor/cmd/internal/batch"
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
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for item := range batch.Lines(parseSample)(file) {
		if item.Err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", name, item.Line, item.Err)
		}
		if set = append(set, item.Value); len(set) == first {
			break
		}
	}
	if len(set) == 0 {
		return nil, fmt.Errorf("%s holds no position", name)
	}
	return set, nil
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
