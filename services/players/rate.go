package players

import (
	"context"

	"database/sql"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/glicko"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// rating is a player's row for one game, as it was just after their last rated result.
type rating struct {
	skill    glicko.Rating
	player   string
	kind     matchv1.GameKind
	games    int32
	lastTime int64
}

// ratingColumns are what scanRating reads.
const ratingColumns = `player, kind, rating, deviation, volatility, games, last_time`

func scanRating(row store.Row) (r rating, err error) {
	err = row.Scan(&r.player, &r.kind, &r.skill.Rating, &r.skill.Deviation, &r.skill.Volatility, &r.games, &r.lastTime)
	return r, err
}

func (r rating) idleAt(now time.Time) time.Duration { return now.Sub(time.UnixMicro(r.lastTime)) }

var gameScores = map[matchv1.Verdict]float64{matchv1.Verdict_VERDICT_WIN: 1, matchv1.Verdict_VERDICT_DRAW: 0.5}

// rate changes both players' ratings by a game. It goes by the game's own end time and never by the
// clock, so ratings can be recounted from the feed.
func rate(ctx context.Context, tx store.Querier, sides [2]side) error {
	kind, end := sides[0].entry.GetKind(), sides[0].entry.GetEndTime().AsTime()
	var before [2]rating
	for i, own := range sides {
		var err error
		before[i], err = scanRating(tx.QueryRow(ctx, `SELECT `+ratingColumns+` FROM ratings WHERE player = $1 AND kind = $2`, own.player.id, int32(kind)))
		if errors.Is(err, sql.ErrNoRows) {
			before[i] = rating{skill: glicko.Newcomer, lastTime: end.UnixMicro()}
		} else if err != nil {
			return err
		}
	}
	for i, own := range sides {
		opponent := before[1-i].skill.Rested(before[1-i].idleAt(end))
		after := rating{
			skill:    before[i].skill.After(before[i].idleAt(end), opponent, gameScores[own.entry.GetVerdict()]),
			games:    before[i].games + 1,
			lastTime: max(before[i].lastTime, end.UnixMicro()),
		}
		if err := saveRating(ctx, tx, own, after); err != nil {
			return err
		}
	}
	return nil
}

// saveRating stores a side's new rating: as the player's own, beside the game in their history, and on the ladder.
func saveRating(ctx context.Context, tx store.Querier, own side, r rating) error {
	player, kind, shown := own.player.id, own.entry.GetKind(), int32(r.skill.Rating)
	_, err := tx.Exec(ctx, `
		INSERT INTO ratings (`+ratingColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (player, kind) DO UPDATE SET rating = $3, deviation = $4, volatility = $5, games = $6, last_time = $7`,
		player, int32(kind), r.skill.Rating, r.skill.Deviation, r.skill.Volatility, r.games, r.lastTime)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `UPDATE history SET rating = $4, deviation = $5 WHERE player = $1 AND kind = $2 AND game_id = $3`,
		player, int32(kind), own.entry.GetGameId(), shown, int32(r.skill.Deviation))
	if err != nil {
		return err
	}
	ladder, err := leaderboard{realm: own.player.realm, kind: kind, span: ladderSpan, hidden: own.player.hidden}.lock(ctx, tx)
	if err != nil {
		return err
	}
	if _, err := ladder.remove(ctx, tx, player); err != nil {
		return err
	}
	return ladder.addUp(ctx, tx, player, tally{score: shown})
}
