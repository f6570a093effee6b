package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"
)

// screen is a game on the whole terminal. It runs in a goroutine of its own and takes one key at a
// time, so a key pressed during a call to the server counts afterwards.
type screen struct {
	game Game
	keys <-chan string
	show func(page)

	notes   []string
	mistake string
	helping bool
	// answered is set by the y of "play again?", which habit follows with Enter.
	answered bool
}

func (c Console) playScreen(ctx context.Context, game Game) error {
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	const typeAhead = 1024
	keys := make(chan string, typeAhead)
	program := tea.NewProgram(display{pen: c.Pen, keys: keys, interrupt: quit},
		tea.WithInput(c.in), tea.WithOutput(c.out), tea.WithoutSignalHandler())
	s := screen{game: game, keys: keys, show: func(p page) { program.Send(p) }}

	ended := make(chan error, 1)
	go func() {
		defer program.Quit()
		ended <- s.play(ctx)
	}()
	_, displayErr := program.Run()
	interrupted := ctx.Err() != nil
	quit()
	err := <-ended
	if interrupted {
		err = errQuit
	}

	// The screen is gone, so leave the board where the shell's history keeps it.
	frame := game.Frame()
	fmt.Fprintf(c.out, "%s\n\n%s\n\n", frame.Title, frame.Board)
	if game.Phase() == Over {
		fmt.Fprintln(c.out, frame.Status)
	}
	return cmp.Or(displayErr, err)
}

type lookResult struct {
	update func()
	err    error
}

func (s *screen) play(ctx context.Context) error {
	clock := time.NewTicker(time.Second / 4)
	defer clock.Stop()
	var looking chan lookResult
	for {
		s.show(s.page())
		if s.game.Phase() == Waiting && looking == nil {
			looking = make(chan lookResult, 1)
			go func(result chan<- lookResult) {
				update, err := s.game.Await(ctx)
				result <- lookResult{update, err}
			}(looking)
		}
		select {
		case <-ctx.Done():
			return errQuit
		case <-clock.C:
		case look := <-looking:
			if looking = nil; look.err != nil {
				return look.err
			}
			look.update()
		case key := <-s.keys:
			err := s.press(ctx, key)
			mistake, wrong := errors.AsType[Mistake](err)
			if s.mistake = string(mistake); err != nil && !wrong {
				return err
			}
		}
	}
}

func (s *screen) press(ctx context.Context, key string) error {
	answered := s.answered
	s.answered = false
	switch {
	case key == "q" || key == "ctrl+d":
		return errQuit
	case key == "?" || s.helping:
		s.helping = !s.helping
		return nil
	case key == "enter" && answered:
		return nil
	case s.game.Phase() == Over:
		return s.answer(ctx, key)
	}
	entry, err := s.game.Key(key)
	if err != nil || entry == "" || s.game.Phase() != Playing {
		return err
	}
	return s.whileThinking(func() error { return s.game.Enter(ctx, entry) })
}

// whileThinking shows what the key has changed at once, and says so if the server takes a while.
func (s *screen) whileThinking(call func() error) error {
	s.notes, s.mistake = nil, ""
	p := s.page()
	s.show(p)
	p.notes = []string{"Thinking..."}
	defer time.AfterFunc(time.Second/3, func() { s.show(p) }).Stop()
	return call()
}

func (s *screen) answer(ctx context.Context, key string) error {
	switch key {
	case "y":
		s.answered = true
		return s.whileThinking(func() error { return s.game.Start(ctx) })
	case "n":
		return errQuit
	case "enter":
		return nil
	}
	return Mistake("Please answer y or n.")
}

func (s *screen) page() page {
	if news := s.game.News(); len(news) > 0 {
		s.notes = news
	}
	help := s.game.Help()
	p := page{Frame: s.game.Frame(), notes: s.notes, mistake: s.mistake, keys: help.Keys}
	switch {
	case s.helping:
		p = page{Frame: Frame{Title: p.Title}, notes: []string{help.Rules, "", help.Keys}, keys: "Press any key."}
	case s.game.Phase() == Over:
		p.question, p.keys = playAgain, ""
	}
	return p
}
