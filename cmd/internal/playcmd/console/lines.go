package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/textfile"
)

const lineWidth = 79

// dialogue is a game in plain lines.
type dialogue struct {
	game    Game
	out     io.Writer
	entries <-chan textfile.Line
	// piped input is repeated after its prompt, as a terminal would show it.
	piped bool
	// early is a piped line that was read as an answer to an offer, but is meant for the game.
	early *textfile.Line
}

func (c Console) playLines(ctx context.Context, game Game) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d := dialogue{game: game, out: c.out, entries: textfile.Stream(ctx, c.in), piped: !cli.IsTerminal(c.in)}
	for {
		d.say(game.Frame().Title)
		d.say(game.Help().Entries)
		if err := d.playGame(ctx); err != nil {
			return err
		}
		if err := d.askAgain(ctx); err != nil {
			return err
		}
		if err := game.Start(ctx); err != nil {
			return err
		}
		fmt.Fprintln(d.out)
	}
}

func (d *dialogue) say(text string) { fmt.Fprintln(d.out, ansi.Wrap(printable(text), lineWidth, "")) }

func (d *dialogue) playGame(ctx context.Context) error {
	for {
		if err := d.awaitTurn(ctx); err != nil {
			return err
		}
		frame := d.game.Frame()
		fmt.Fprintf(d.out, "\n%s\n\n", frame.Board)
		if d.game.Phase() == Over {
			d.say(frame.Status)
			return nil
		}
		if err := d.move(ctx, frame.Status); err != nil {
			return err
		}
	}
}

func (d *dialogue) awaitTurn(ctx context.Context) error {
	for told := ""; ; {
		for _, news := range d.game.News() {
			d.say(news)
		}
		if d.game.Phase() != Waiting {
			return nil
		}
		frame := d.game.Frame()
		if frame.Status != told {
			for line := range strings.SplitSeq(frame.Status, "\n") {
				d.say(line)
			}
			told = frame.Status
		}
		if frame.Offering && d.early == nil {
			if err := d.hearAnswer(frame.Status); err != nil {
				return err
			}
		}
		update, err := d.game.Await(ctx)
		if err != nil {
			return err
		}
		update()
	}
}

// hearAnswer takes an answer to an offer if one has been typed, and does not wait for one.
func (d *dialogue) hearAnswer(offer string) (err error) {
	select {
	case line, open := <-d.entries:
		switch answer := strings.ToLower(strings.TrimSpace(string(line.Text))); {
		case !open || answer == "quit" || answer == "q":
			err = errQuit
		case answer == "bot":
			_, err = d.game.Key(OfferKey)
		case !d.piped:
			d.say(offer)
		case answer != "" || line.Err != nil:
			d.early = &line
		}
	default:
	}
	return err
}

func (d *dialogue) nextLine(ctx context.Context) (line textfile.Line, open bool) {
	if d.early != nil {
		line, d.early = *d.early, nil
		return line, true
	}
	select {
	case line, open = <-d.entries:
	case <-ctx.Done():
	}
	return line, open
}

// move asks until an entry is taken.
func (d *dialogue) move(ctx context.Context, prompt string) error {
	for {
		entry, err := d.ask(ctx, prompt+" >")
		if err != nil {
			return err
		}
		if entry == "help" || entry == "?" {
			d.say(d.game.Help().Rules)
			d.say(d.game.Help().Entries)
			continue
		}
		err = d.game.Enter(ctx, entry)
		mistake, wrong := errors.AsType[Mistake](err)
		if !wrong {
			return err
		}
		d.say(string(mistake))
	}
}

func (d *dialogue) askAgain(ctx context.Context) error {
	for {
		switch answer, err := d.ask(ctx, playAgain); {
		case err != nil:
			return err
		case answer == "y" || answer == "yes":
			return nil
		case answer == "n" || answer == "no":
			return errQuit
		}
		d.say("Please answer y or n.")
	}
}

// ask returns the next line that is not blank, in lower case.
func (d *dialogue) ask(ctx context.Context, prompt string) (string, error) {
	fmt.Fprint(d.out, prompt, " ")
	for {
		line, open := d.nextLine(ctx)
		text := strings.TrimSpace(printable(string(line.Text)))
		switch {
		case !open:
			fmt.Fprintln(d.out)
			return "", errQuit
		case refusal.Reason(line.Err) != "":
			fmt.Fprintf(d.out, "\nNot read: %v.\n%s ", line.Err, prompt)
			continue
		case line.Err != nil:
			fmt.Fprintln(d.out)
			return "", fmt.Errorf("read the input: %w", line.Err)
		case text == "" && d.piped:
			continue
		case text == "":
			fmt.Fprint(d.out, prompt, " ")
			continue
		case d.piped:
			fmt.Fprintln(d.out, ansi.Truncate(text, lineWidth, "..."))
		}
		entry := strings.ToLower(text)
		if entry == "quit" || entry == "q" {
			return "", errQuit
		}
		return entry, nil
	}
}
