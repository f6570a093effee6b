package players

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// side is one player's part in a result.
type side struct {
	seat  *matchv1.Seat
	entry *playersv1.HistoryEntry
	// since is when the seat's token was made, or its backend took it.
	since time.Time
	// player is loaded once their row is locked.
	player profile
}

// ReportResult counts a finished game, once.
func (s *Service) ReportResult(ctx context.Context, request *playersv1.ReportResultRequest) (*playersv1.ReportResultResponse, error) {
	if _, err := auth.RequireService(ctx); err != nil {
		return nil, err
	}
	result := request.GetResult()
	if err := checkResult(result); err != nil {
		return nil, err
	}
	err := s.db.Write(ctx, func(tx store.Querier) error {
		sides, err := s.livingSides(ctx, tx, result)
		if err != nil {
			return err
		}
		for i, own := range sides {
			var opponent sql.NullString
			if len(sides) == 2 {
				opponent = sql.NullString{String: sides[1-i].seat.GetPlayerId(), Valid: true}
			}
			if err := count(ctx, tx, own, opponent); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.newResults.Ring()
	return &playersv1.ReportResultResponse{}, nil
}

func checkResult(result *matchv1.Result) error {
	seats := len(result.GetSeats())
	_, dateErr := time.Parse(time.DateOnly, result.GetDaily())
	switch {
	case !slices.Contains(kinds, result.GetKind()) || result.GetGameId() == "" || result.GetRealm() == "":
		return refusal.Invalid("INVALID_RESULT", "a result needs a kind, a game's id and a realm")
	case seats < 1 || seats > 2 || seats != len(result.GetOutcome().GetStandings()) || seats != len(result.GetSeatTimes()):
		return refusal.Invalid("INVALID_RESULT", "a result needs one or two seats, and a standing and a time for each")
	case result.GetStartTime() == nil || result.GetEndTime() == nil:
		return refusal.Invalid("INVALID_RESULT", "a result needs a start time and an end time")
	case result.GetRanked() && dateErr != nil:
		return refusal.Invalid("INVALID_RESULT", "a ranked result needs the date of its daily puzzle")
	}
	return nil
}

// livingSides locks the result's players, and leaves out any who has been deleted since taking their seat.
func (s *Service) livingSides(ctx context.Context, tx store.Querier, result *matchv1.Result) ([]side, error) {
	var living []side
	for _, own := range sidesOf(result) {
		var err error
		if own.player, err = lockPlayer(ctx, tx, result.GetRealm(), own.seat.GetPlayerId()); err != nil {
			return nil, err
		}
		if deleteTime := own.player.deleteTime; !deleteTime.IsZero() && (result.GetRealm() == auth.GuestRealm || !own.since.After(deleteTime)) {
			continue
		}
		if result.GetDaily() != "" && s.deletedSince(own.player, result.GetDaily()) {
			// The user may have seen that day's answer before starting afresh.
			own.entry.Ranked, own.entry.Counted = false, false
		}
		living = append(living, own)
	}
	return living, nil
}

// deletedSince reports whether the player was deleted on a day or after it.
func (s *Service) deletedSince(player profile, day string) bool {
	return !player.deleteTime.IsZero() && day <= s.calendarOf(player.realm).DayAt(player.deleteTime)
}

// sidesOf returns one side for each distinct player, in the order of their ids, in which they are locked.
func sidesOf(result *matchv1.Result) []side {
	var sides []side
	for number, seat := range result.GetSeats() {
		if seat.GetPlayerId() != "" {
			sides = append(sides, side{seat: seat, entry: entryOf(result, number), since: result.GetSeatTimes()[number].AsTime()})
		}
	}
	slices.SortStableFunc(sides, func(a, b side) int { return cmp.Compare(a.seat.GetPlayerId(), b.seat.GetPlayerId()) })
	return slices.CompactFunc(sides, func(a, b side) bool { return a.seat.GetPlayerId() == b.seat.GetPlayerId() })
}

func entryOf(result *matchv1.Result, number int) *playersv1.HistoryEntry {
	seats, standing := result.GetSeats(), result.GetOutcome().GetStandings()[number]
	decided := standing.GetVerdict() != matchv1.Verdict_VERDICT_UNSPECIFIED
	// A game service of the first release can tell of a rated game only by its mode.
	mode, marked := strings.CutSuffix(result.GetMode(), match.RatedSuffix)
	entry := &playersv1.HistoryEntry{
		Kind:      result.GetKind(),
		GameId:    result.GetGameId(),
		Mode:      mode,
		Ending:    result.GetOutcome().GetEnding(),
		Verdict:   standing.GetVerdict(),
		Score:     standing.GetScore(),
		MoveCount: standing.GetMoveCount(),
		HintCount: seats[number].GetHintCount(),
		Elapsed:   durationpb.New(max(0, result.GetEndTime().AsTime().Sub(result.GetStartTime().AsTime()))),
		EndTime:   result.GetEndTime(),
		Counted:   result.GetCounted() && decided,
		Daily:     result.GetDaily(),
		Ranked:    result.GetRanked() && decided,
		Rated:     result.GetRated() || marked,
		ShareText: result.GetOutcome().GetShareText(),
	}
	switch other := seats[len(seats)-1-number]; {
	case len(seats) == 1:
		entry.Opponent = playersv1.Opponent_OPPONENT_NONE
	case other.GetBotLevel() != matchv1.Level_LEVEL_UNSPECIFIED:
		entry.Opponent, entry.BotLevel = playersv1.Opponent_OPPONENT_BOT, other.GetBotLevel()
	case other.GetPlayerId() == seats[number].GetPlayerId():
		entry.Opponent = playersv1.Opponent_OPPONENT_SELF
	default:
		entry.Opponent = playersv1.Opponent_OPPONENT_PERSON
	}
	return entry
}

// count adds a side to its player's history, and if it was not yet there, to all that follows from it.
func count(ctx context.Context, tx store.Querier, own side, opponent sql.NullString) error {
	player := own.seat.GetPlayerId()
	if added, err := addHistory(ctx, tx, player, own.entry, opponent); err != nil || !added {
		return err
	}
	// A user for whom a backend only ever acts is known by the name that it gave their seat.
	_, err := tx.Exec(ctx, `
		UPDATE players SET present = TRUE, user_id = COALESCE(NULLIF($3, ''), user_id),
			name = CASE WHEN name_locked THEN name ELSE COALESCE(name, NULLIF($2, '')) END
		WHERE id = $1`,
		player, own.seat.GetDisplayName(), own.seat.GetUser())
	if err == nil && own.entry.GetCounted() {
		err = addToRecord(ctx, tx, player, own.entry)
	}
	if err == nil && own.entry.GetRanked() {
		err = addToLeaderboards(ctx, tx, own.player, own.entry)
	}
	return err
}
