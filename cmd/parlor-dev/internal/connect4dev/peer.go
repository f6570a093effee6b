package connect4dev

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/testset"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
)

const peerHelp = `A peer's COMMAND is split at spaces. It reads moves, a position a line, and prints a line of
moves and score for each. If it ends with the line "cpu SECONDS", that counts as its time, which
lets it leave out its start-up and its printing as Parlor does. Otherwise its whole process counts.`

func newPeer(flag string) (contender, error) {
	name, line, _ := strings.Cut(flag, "=")
	words := strings.Fields(line)
	if len(words) == 0 {
		return contender{}, fmt.Errorf("--peer %q is not NAME=COMMAND", flag)
	}
	return contender{name, func(ctx context.Context, set []testset.Scored) (cost, error) {
		var input []byte
		for _, s := range set {
			input = fmt.Appendln(input, s.Written)
		}
		output, cpu, err := timing.Process(ctx, words, input)
		if err == nil {
			cpu, err = readAnswers(string(output), set, cpu)
		}
		return cost{cpu: cpu}, err
	}}, nil
}

// readAnswers checks a peer's scores, and returns the time that it reports, or else processTime.
func readAnswers(output string, set []testset.Scored, processTime time.Duration) (time.Duration, error) {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	if len(lines) < len(set) {
		return 0, fmt.Errorf("it answered only %d of %d positions", len(lines), len(set))
	}
	for i, want := range set {
		var moves string
		var score int
		if _, err := fmt.Sscan(lines[i], &moves, &score); err != nil || moves != want.Written {
			return 0, fmt.Errorf("it answered %s with %.50q", want.Written, lines[i])
		}
		if err := want.Check(score); err != nil {
			return 0, err
		}
	}
	if seconds, ok := strings.CutPrefix(lines[len(lines)-1], "cpu "); ok {
		return time.ParseDuration(seconds + "s")
	}
	return processTime, nil
}
