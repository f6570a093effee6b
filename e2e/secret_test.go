package e2e

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	"github.com/parlor/parlor/internal/testlog"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// Guarantee 4 is checked in two ways. Each script plays twin games, which differ in every secret
// and agree in all that the rules show: whatever a witness is told differently is a leak, in any
// encoding and however small. And all replies and the log are searched for the secrets themselves.

func TestGuaranteeSecret(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location store.Location) {
		site := startSecretSite(t, location)
		conn := conn(site.Conn)
		if location.URL == "" {
			conn = systemtest.REST(site.URL()) // one transport on each store
		}
		for name, script := range secretScripts {
			if testing.Short() && name != "mastermind duel" {
				continue
			}
			t.Run(name, func(t *testing.T) { assert.Empty(t, site.leaks(t, conn, script)) })
		}
	})
}

func TestSecretWalkCatchesPlantedLeaks(t *testing.T) {
	if testing.Short() {
		t.Skip("it tests the test")
	}
	t.Parallel()
	site := startSecretSite(t, store.Location{Dir: t.TempDir()})
	answerTo := func(game *sudokuv1.Game) []int32 { return answerOf(t, game.GetProblem()).Digits() }
	for _, c := range []struct {
		script, want string
		plant        func(twin int, reply any) error
	}{
		{"mastermind duel", "eve: GetGame", func(twin int, reply any) error {
			if reply, ok := reply.(*mastermindv1.GetGameResponse); ok && reply.GetGame() != nil {
				reply.Game.Hints = []*mastermindv1.Hint{{Index: 7, Digit: int32(codeTwins(0)[twin].secret[7])}}
			}
			return nil
		}},
		{"memory for two", "bob: ListGames", func(twin int, reply any) error {
			if reply, ok := reply.(*memoryv1.ListGamesResponse); ok && len(reply.GetGames()) > 0 {
				reply.Games[0].Cards[15].Value = int32(deckTwins(3)[twin].secret[15])
			}
			return nil
		}},
		{"sudoku", "ann holds the secret", func(_ int, reply any) error {
			if reply, ok := reply.(*sudokuv1.GetGameResponse); ok && reply.GetGame() != nil {
				return status.Error(codes.Internal, fmt.Sprint(answerTo(reply.GetGame())))
			}
			return nil
		}},
		{"connect4 tomorrow", "eve: GetDaily", func(twin int, reply any) error {
			if _, ok := reply.(*connect4v1.GetDailyResponse); ok {
				return status.Errorf(codes.PermissionDenied, "it is a win in %d", 4+twin)
			}
			return nil
		}},
		{"connect4 for two", "the log holds the seed", func(twin int, _ any) error {
			site.Log().Debug("dealt", "seed", chance.FromInt(firstTwinSeed+int64(twin)))
			return nil
		}},
	} {
		script := secretScripts[c.script]
		planted := script
		planted.play = func(w *walk, twin int) int64 {
			w.conn = leakyConn{site.Conn, func(reply any) error { return c.plant(twin, reply) }}
			return script.play(w, twin)
		}
		assert.Contains(t, strings.Join(site.leaks(t, site.Conn, planted), "\n"), c.want)
	}
}

// leakyConn changes replies, as a faulty server would.
type leakyConn struct {
	conn
	plant func(reply any) error
}

func (c leakyConn) Invoke(ctx context.Context, method string, request, reply any, options ...grpc.CallOption) error {
	err := c.conn.Invoke(ctx, method, request, reply, options...)
	return cmp.Or(c.plant(reply), err)
}

// secretSite is a system with a stopped clock that logs all it can.
type secretSite struct {
	*systemtest.System
	clock *clock
	log   *keptLog
}

func startSecretSite(t *testing.T, location store.Location) secretSite {
	site := secretSite{clock: newClock(), log: &keptLog{TB: t}}
	site.clock.stop()
	site.System = systemtest.Start(site.log, systemtest.On(location), site.clock.install, func(s *system.Settings) { s.LogLevel = slog.LevelDebug })
	return site
}

// leaks plays a script's twin games, and describes each leak.
func (site secretSite) leaks(t *testing.T, conn conn, script secretScript) (leaks []string) {
	var told [2][][]string
	var names []string
	for twin := range told {
		w := newWalk(t, site.System, conn, site.clock, script.game.service)
		w.attempts = script.game.attempts
		seed := script.play(w, twin)

		log := site.log.Take()
		require.Contains(t, log, "GAME_NOT_OVER")
		texts := map[string]string{"the log": log}
		names = nil
		for _, who := range w.witnesses {
			if who.name != script.knower {
				names, told[twin] = append(names, who.name), append(told[twin], w.masked(who))
				texts[who.name] = strings.Join(slices.Concat(who.told, who.passing), "\n")
			}
		}

		w.playUnseen(w.ann, "ResignGame", "")
		assert.Equal(t, seed != 0, w.game.Match.Seed != nil, "the end shows a chosen seed, and no other")
		for holder, text := range texts {
			for name, forms := range map[string][]string{"seed": seedForms(seed), "secret": secretForms(w.game)} {
				if text := squeeze(text); slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) }) {
					leaks = append(leaks, holder+" holds the "+name)
				}
			}
		}
	}
	if script.unlike {
		return leaks
	}
	for i, name := range names {
		require.Len(t, told[1][i], len(told[0][i]))
		for n, line := range told[0][i] {
			if other := told[1][i][n]; line != other {
				leaks = append(leaks, fmt.Sprintf("%s: %s\nbut in the twin: %s", name, line, other))
				break
			}
		}
	}
	return leaks
}

func seedForms(number int64) []string {
	if number == 0 {
		return nil
	}
	seed := chance.FromInt(number)
	hex, _ := seed.MarshalText()
	return []string{fmt.Sprint(number), string(hex), squeeze(fmt.Sprint(seed)), squeeze(base64.StdEncoding.EncodeToString(seed[:]))}
}

// secretForms writes a finished game's secret in decimal and in hexadecimal. One of four digits would
// be found by chance, so that is left to the twins.
func secretForms(game walkedGame) []string {
	secret := slices.Concat(game.Secret, game.Answer)
	for _, card := range game.Cards {
		secret = append(secret, card.Value)
	}
	if len(secret) < 8 {
		return nil
	}
	var decimal, hex []byte
	for _, n := range secret {
		decimal, hex = strconv.AppendInt(decimal, int64(n), 10), strconv.AppendInt(hex, int64(n), 16)
	}
	return []string{string(decimal), string(hex)}
}

// squeeze drops whatever may stand between the digits of a secret.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

func jsonOf(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// keptLog stands in for a test, to keep what a system logs.
type keptLog struct {
	testing.TB
	testlog.Buffer
}

func (l *keptLog) Output() io.Writer { return l }
