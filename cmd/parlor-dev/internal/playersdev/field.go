package playersdev

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/parlor/parlor/internal/auth"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

const (
	realm = "leaderboard-benchmark"
	day   = "2026-01-01"
	// week and month are the first dates of those that day is in.
	week, month = "2025-12-29", "2026-01-01"
	kind        = matchv1.GameKind_GAME_KIND_SUDOKU
	// mostReported results come through ReportResult, which shows that the rows loaded in bulk mix
	// with the service's own.
	mostReported = 500
)

// entrant is one made-up player. Their user id is their place in the field.
type entrant struct {
	user, id       string
	score, seconds int
	// earlier is the sum of their other days' scores, on each of the longer boards.
	earlier int
}

// key is the sort key, as the service stores it.
func (e entrant) key(summed bool) int64 {
	if summed {
		return -int64(e.score + e.earlier)
	}
	return -int64(e.score)<<20 + int64(e.seconds)
}

// field is everyone on the boards: first those who are reported, then those loaded in bulk.
type field []entrant

// newField spreads scores and times evenly, which gives more distinct keys to count than real play does.
func newField(size int) field {
	random, players := rand.New(rand.NewPCG(1, 1)), make(field, size)
	for i := range players {
		user := strconv.Itoa(i)
		players[i] = entrant{user: user, id: auth.PlayerID(realm, user), score: 10 * random.IntN(101), seconds: 1 + random.IntN(3600)}
		if i >= players.reported() {
			players[i].earlier = 10 * random.IntN(30_000)
		}
	}
	return players
}

func (f field) reported() int { return min(mostReported, len(f)/2) }

func (f field) sortedKeys(summed bool) []int64 {
	keys := make([]int64, len(f))
	for i, player := range f {
		keys[i] = player.key(summed)
	}
	slices.Sort(keys)
	return keys
}
