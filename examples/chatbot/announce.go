package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/timestamppb"

	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// announce tells each channel of its games as they change, and outlasts Parlor's restarts too.
func (b *bot) announce(ctx context.Context) error {
	for {
		err := b.watch(ctx)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case status.Code(err) != codes.Unavailable && !errors.Is(err, io.EOF):
			return err
		}
		log.Print("the stream of games broke; opening another: ", err)
		time.Sleep(time.Second)
	}
}

// watch follows all the bot's games in one stream. It starts with each one that changed since the
// bookmark, so a game that timed out while the bot was away is still announced. The last few
// announcements may come twice.
func (b *bot) watch(ctx context.Context) error {
	since, err := b.readBookmark()
	if err != nil {
		return err
	}
	stream, err := b.games.WatchGames(ctx, &connect4v1.WatchGamesRequest{Since: since}, grpc.WaitForReady(true))
	for err == nil {
		var change *connect4v1.WatchGamesResponse
		if change, err = stream.Recv(); err == nil {
			b.say(change.GetGame().GetMatch().GetLabel(), describe(change.GetGame()))
			err = b.writeBookmark(change.GetResumeTime())
		}
	}
	return err
}

func describe(game *connect4v1.Game) string {
	match, board := game.GetMatch(), strings.Join(game.GetGrid(), "\n")+"\n"
	user := func(seat int32) string { return match.GetSeats()[seat].GetUser() }
	outcome := match.GetOutcome()
	switch {
	case game.GetState() == matchv1.State_STATE_WAITING:
		return fmt.Sprintf("%s challenges %s: !accept or !resign", user(0), user(1))
	case game.GetState() == matchv1.State_STATE_ACTIVE:
		return fmt.Sprintf("%s%s plays %c: !drop COLUMN", board, user(match.GetTurnSeat()), "BR"[match.GetTurnSeat()])
	case outcome.WinnerSeat == nil:
		return fmt.Sprintf("%s and %s end without a winner", user(0), user(1))
	case outcome.GetEnding() == matchv1.Ending_ENDING_TIMED_OUT:
		return user(outcome.GetWinnerSeat()) + " wins on time"
	default:
		return board + user(outcome.GetWinnerSeat()) + " wins"
	}
}

// readBookmark returns nil at the first start, which asks for the unfinished games.
func (b *bot) readBookmark() (*timestamppb.Timestamp, error) {
	text, err := os.ReadFile(b.bookmark)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	since := &timestamppb.Timestamp{}
	if err == nil {
		err = protojson.Unmarshal(text, since)
	}
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", b.bookmark, err)
	}
	return since, nil
}

// writeBookmark renames the file into place, so that a crash cannot leave half of one.
func (b *bot) writeBookmark(resume *timestamppb.Timestamp) error {
	if resume == nil {
		return nil
	}
	if err := os.WriteFile(b.bookmark+".new", []byte(protojson.Format(resume)), 0o600); err != nil {
		return err
	}
	return os.Rename(b.bookmark+".new", b.bookmark)
}
