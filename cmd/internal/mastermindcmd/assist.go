package mastermindcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/breaker"
	"github.com/parlor/parlor/internal/textfile"
)

const assistHelp = `Answer each suggestion with one line:

  1 2        the reply to the suggested guess: 1 exact (black) and 2 partial (white)
  XOO-       the same as a pattern; B and W also do, and so do the rows of a shared game
  0123 1 2   another guess that was played instead, and its reply in either form
  undo       take back the last row
  quit       stop

Colors are the digits from 0, then a and b, or from 1 with --first-color 1. A guess may also be in
the letters or names of "parlor play": b r y g p w i o t l s k, for blue, red, yellow and so on.`

// assistant follows one game that is played elsewhere.
type assistant struct {
	question  breaker.Question
	timeLimit time.Duration
	colors    palette
	// advice holds the suggestion before each row, and last the present one.
	advice []breaker.Suggestion
	out    io.Writer
}

func newAssist() *cobra.Command {
	var a assistant
	cmd := &cobra.Command{
		Use:   "assist",
		Short: "Suggest guesses for a game on a real board",
		Long:  "Suggest guesses for a game that you play elsewhere.\n\n" + assistHelp,
		Example: `  parlor mastermind assist --preset classic
  printf '0011 1 0\n0234 XO--\n' | parlor mastermind assist --pegs 4 --colors 6`,
		Args: cobra.NoArgs,
	}
	readShape, readStrategy := ShapeFlags(cmd), strategyFlag(cmd)
	cmd.Flags().DurationVar(&a.timeLimit, "time-limit", time.Second, "how long to search for each guess")
	firstColor := cmd.Flags().Int("first-color", 0, "the number of the first color, 0 or 1")
	cmd.Flags().BoolVar(&a.colors.lettersFirst, "letters", false, "write the suggestions in color letters")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if a.timeLimit <= 0 {
			return fmt.Errorf("--time-limit must be more than 0, not %v", a.timeLimit)
		}
		if *firstColor != 0 && *firstColor != 1 {
			return fmt.Errorf("--first-color must be 0 or 1, not %d", *firstColor)
		}
		a.colors.digits = []spelling{fromZero, fromOne}[*firstColor]
		if a.question.Shape, err = readShape(); err != nil {
			return err
		}
		if a.question.Strategy, err = readStrategy(); err != nil {
			return err
		}
		a.question.Effort, a.out = breaker.Thorough, cmd.OutOrStdout()
		return a.run(cmd)
	}
	return cmd
}

func (a *assistant) run(cmd *cobra.Command) error {
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	typing := cli.IsTerminal(cmd.InOrStdin())
	if typing {
		fmt.Fprint(cmd.ErrOrStderr(), assistHelp, "\n\n")
	}
	if err := a.advise(ctx, nil); err != nil {
		return err
	}

	// A person can correct a bad line, so only a bad line from a file or a pipe fails the command.
	var status error
	for lines := textfile.Stream(ctx, cmd.InOrStdin()); !a.cracked(); {
		if typing {
			fmt.Fprint(cmd.ErrOrStderr(), "> ")
		}
		var line textfile.Line
		var more bool
		select {
		case line, more = <-lines:
		case <-ctx.Done():
			return batch.ErrInterrupted
		}
		entry, err := strings.ToLower(strings.TrimSpace(textfile.Plain(string(line.Text)))), line.Err
		if !more || entry == "quit" {
			break
		} else if err == nil {
			err = a.obey(ctx, entry)
		}
		switch {
		case err != nil && typing:
			fmt.Fprintln(cmd.ErrOrStderr(), err)
		case err != nil:
			fmt.Fprintf(cmd.ErrOrStderr(), "line %d: %v\n", line.Number, err)
			status = cli.ErrReported
		}
	}
	return status
}

func (a *assistant) cracked() bool {
	return slices.ContainsFunc(a.question.Rows, mastermind.Row.Cracked)
}

func (a *assistant) obey(ctx context.Context, entry string) error {
	rows := a.question.Rows
	switch {
	case len(wordsOf(entry)) == 0 || textfile.IsComment(entry) || shareHeading.MatchString(entry):
		return nil
	case entry == "help":
		_, err := fmt.Fprintln(a.out, assistHelp)
		return err
	case entry == "undo" && len(rows) == 0:
		return errors.New("there is no row to undo")
	case entry == "undo":
		a.question.Rows, a.advice = rows[:len(rows)-1], a.advice[:len(rows)]
		a.show()
		return nil
	}
	row, err := parseRow(a.question.Shape, a.colors, entry, a.advice[len(rows)].Guess)
	if err != nil {
		return err
	}
	return a.advise(ctx, append(rows, row))
}

// advise moves on to these rows, unless the engine refuses them.
func (a *assistant) advise(ctx context.Context, rows []mastermind.Row) error {
	ctx, cancel := context.WithTimeout(ctx, a.timeLimit)
	defer cancel()
	question := a.question
	question.Rows = rows
	suggestion, err := breaker.Suggest(ctx, question)
	if err != nil {
		return err
	}
	a.question, a.advice = question, append(a.advice, suggestion)
	a.show()
	return nil
}

func (a *assistant) show() {
	rows := len(a.question.Rows)
	s := a.advice[rows]
	guess := a.colors.write(s.Guess)
	switch {
	case a.cracked():
		fmt.Fprintf(a.out, "Cracked on row %d: %v\n", rows, guess)
	case s.Estimated:
		fmt.Fprintf(a.out, "Row %d: guess %v (about %d codes left, not exact)\n", rows+1, guess, s.CodesLeft)
	case s.CodesLeft == 1:
		fmt.Fprintf(a.out, "Row %d: guess %v (the only code left)\n", rows+1, guess)
	case s.Exact:
		fmt.Fprintf(a.out, "Row %d: guess %v (%d codes left)\n", rows+1, guess, s.CodesLeft)
	default:
		fmt.Fprintf(a.out, "Row %d: guess %v (%d codes left, not exact)\n", rows+1, guess, s.CodesLeft)
	}
}
