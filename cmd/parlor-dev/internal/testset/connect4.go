package testset

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// Scored is a position of Connect 4 on 7 x 6, with its published score.
type Scored struct {
	// Written is Moves as the file has them.
	Written  string
	Moves    []int
	Position connect4.Position
	Score    int
}

// Check fails unless a solver's score is the published one.
func (s Scored) Check(score int) error {
	if score != s.Score {
		return fmt.Errorf("%s got the score %d, not %d", s.Written, score, s.Score)
	}
	return nil
}

// ParseScored reads a line of moves and their score.
func ParseScored(line string) (Scored, error) {
	fields := strings.Fields(line)
	score, err := strconv.Atoi(fields[len(fields)-1])
	if len(fields) != 2 || err != nil {
		return Scored{}, fmt.Errorf("%.50q is not moves and a score", line)
	}
	moves, err := connect4.ParseMoves(fields[0])
	if err != nil {
		return Scored{}, err
	}
	position, err := connect4.ReplayUnfinished(connect4.Standard, moves)
	return Scored{fields[0], moves, position, score}, err
}
