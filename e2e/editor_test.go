package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/system/systemtest"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// tomorrow follows the day on which a test's clock starts, a Saturday.
const tomorrow = "2030-06-16"

func editorOf(t *testing.T, site context.Context, conn conn) context.Context {
	reply := must(playersv1.NewPlayersServiceClient(conn).CreateEditorToken(site, &playersv1.CreateEditorTokenRequest{}))(t)
	return client.AsBearer(t.Context(), reply.GetToken())
}

func TestReadersGetThePuzzleThatTheEditorLastSaw(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		games, site := sudokuv1.NewSudokuServiceClient(systemtest.REST(sys.URL())), backend(t, sys, "site")
		editor, ann := editorOf(t, site, sys.Conn), client.AsPlayer(site, "ann")
		get := func(date string) *sudokuv1.Daily {
			return must(games.GetDaily(editor, &sudokuv1.GetDailyRequest{Date: date}))(t).GetDaily()
		}
		set := func(date string, settings *sudokuv1.CreateGameRequest) (*sudokuv1.Daily, error) {
			reply, err := games.SetDaily(site, &sudokuv1.SetDailyRequest{Date: date, Settings: settings})
			return reply.GetDaily(), err
		}
		drawn := get(tomorrow)
		assert.Equal(t, "medium", drawn.GetMode())
		assert.Equal(t, answerOf(t, drawn.GetGame().GetProblem()).Digits(), drawn.GetGame().GetAnswer())
		assert.True(t, proto.Equal(drawn, get(tomorrow)))

		once := &sudokuv1.CreateGameRequest{Difficulty: sudokuv1.Difficulty_DIFFICULTY_EASY, RequestId: "once"}
		easy := must(set(tomorrow, once))(t)
		assert.Equal(t, "easy", easy.GetMode())
		assert.True(t, proto.Equal(easy, must(set(tomorrow, once))(t)), "a repeated request draws nothing new")
		must(games.DeleteDaily(editor, &sudokuv1.DeleteDailyRequest{Date: tomorrow}))(t)
		assert.NotEqual(t, drawn.GetGame().GetProblem(), get(tomorrow).GetGame().GetProblem())

		own := must(set(tomorrow, &sudokuv1.CreateGameRequest{Problem: easy.GetGame().GetProblem()}))(t)
		assert.Equal(t, easy.GetGame().GetRating(), own.GetGame().GetRating())
		assertRefused(t, failure(set(tomorrow, &sudokuv1.CreateGameRequest{Text: strings.Repeat(".", 81)})), codes.InvalidArgument, "SEVERAL_SOLUTIONS")
		assertRefused(t, failure(set(tomorrow, &sudokuv1.CreateGameRequest{Daily: "today"})), codes.InvalidArgument, "NOT_FOR_DAILIES")
		assertRefused(t, failure(set("2100-01-01", nil)), codes.InvalidArgument, "INVALID_DATE")

		clock.skip(12 * time.Hour)
		game := must(games.CreateGame(ann, &sudokuv1.CreateGameRequest{Daily: "today"}))(t).GetGame()
		assert.Equal(t, own.GetGame().GetProblem(), game.GetProblem())
		assert.Empty(t, game.GetAnswer())
		assertRefused(t, failure(set(tomorrow, nil)), codes.FailedPrecondition, "DAILY_BEGUN")
		assertRefused(t, failure(games.DeleteDaily(site, &sudokuv1.DeleteDailyRequest{Date: "today"})), codes.FailedPrecondition, "DAILY_BEGUN")
		must(games.ResignGame(ann, &sudokuv1.ResignGameRequest{Id: game.GetId()}))(t)
		assert.True(t, deskOn(t, sys.Conn).entry(ann, game.GetId()).GetCounted(), "an editor's own puzzle sets records")

		listed := must(games.ListDailies(site, &sudokuv1.ListDailiesRequest{}))(t)
		assert.Equal(t, tomorrow, listed.GetToday())
		require.Len(t, listed.GetDailies(), 28)
		own.Begun = true
		assert.True(t, proto.Equal(own, listed.GetDailies()[0]))
		assert.True(t, proto.Equal(&sudokuv1.Daily{Date: "2030-07-13"}, listed.GetDailies()[27]))
		assert.Nil(t, must(games.ListDailies(backend(t, sys, "other"), &sudokuv1.ListDailiesRequest{}))(t).GetDailies()[0].GetGame())
	})
}

func TestAChangeThatRacesAReaderIsSeenByAllOrRefused(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		tables, site := []table{tableOn(t, sys.Conn), tableOn(t, replica(t, sys, clock).Conn)}, backend(t, sys, "site")
		for round := range 30 {
			day := calendar.AddDays("2030-06-15", -round)
			if round%2 == 0 {
				must(tables[0].GetDaily(site, &memoryv1.GetDailyRequest{Date: day}))(t)
			}
			var chosen *memoryv1.SetDailyResponse
			var played [2]*memoryv1.CreateGameResponse
			reasons := race(3, func(i int) (err error) {
				if i == 2 {
					time.Sleep(time.Duration(round) * 100 * time.Microsecond)
					chosen, err = tables[1].SetDaily(site, &memoryv1.SetDailyRequest{Date: day})
				} else {
					played[i], err = tables[i].CreateGame(client.AsPlayer(site, fmt.Sprint(i)), dailyOf(day))
				}
				return err
			})
			require.Equal(t, 3, reasons[""]+reasons["DAILY_BEGUN"], reasons)
			fixed := must(tables[0].GetDaily(site, &memoryv1.GetDailyRequest{Date: day}))(t).GetDaily()
			if assert.Equal(t, reasons[""] == 3, fixed.GetChosen()) && fixed.GetChosen() {
				assert.Equal(t, cardValues(chosen.GetDaily().GetGame()), cardValues(fixed.GetGame()))
			}
			for i, game := range played {
				assert.Equal(t, cardValues(fixed.GetGame()), cardValues(tables[i].resign(client.AsPlayer(site, fmt.Sprint(i)), game.GetGame().GetId())))
			}
		}
	})
}

func TestEachWeekdayHasItsSettings(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		games, site := mastermindv1.NewMastermindServiceClient(systemtest.REST(sys.URL())), backend(t, sys, "site")
		set := func(week *mastermindv1.Weekdays) error {
			return failure(games.SetWeekdays(site, &mastermindv1.SetWeekdaysRequest{Weekdays: week}))
		}
		get := func(date string) *mastermindv1.Daily {
			return must(games.GetDaily(site, &mastermindv1.GetDailyRequest{Date: date}))(t).GetDaily()
		}
		must(games.SetDaily(site, &mastermindv1.SetDailyRequest{Date: "2030-06-24"}))(t)
		sunday := get(tomorrow)
		assert.Equal(t, "medium", get("2030-06-17").GetMode())

		week := &mastermindv1.Weekdays{
			Monday:   &mastermindv1.CreateGameRequest{Preset: mastermindv1.Preset_PRESET_EASY},
			Saturday: &mastermindv1.CreateGameRequest{Preset: mastermindv1.Preset_PRESET_HARD},
		}
		require.NoError(t, set(week))
		err := set(&mastermindv1.Weekdays{Friday: &mastermindv1.CreateGameRequest{Seed: new(int64(1))}})
		assertRefused(t, err, codes.InvalidArgument, "NOT_FOR_DAILIES")
		assert.ErrorContains(t, err, "Friday: ")
		assertRefused(t, set(&mastermindv1.Weekdays{Friday: &mastermindv1.CreateGameRequest{Mode: mastermindv1.Mode_MODE_DUEL}}), codes.InvalidArgument, "INVALID_SEATS")
		assert.True(t, proto.Equal(week, must(games.GetWeekdays(site, &mastermindv1.GetWeekdaysRequest{}))(t).GetWeekdays()))

		assert.Equal(t, "easy", get("2030-06-17").GetMode(), "a preview gives way")
		assert.Equal(t, "medium", get("2030-06-24").GetMode(), "a choice does not")
		assert.True(t, proto.Equal(sunday, get(tomorrow)))
		pegs := func(user string) int32 {
			return must(games.CreateGame(client.AsPlayer(site, user), &mastermindv1.CreateGameRequest{Daily: "today"}))(t).GetGame().GetPegs()
		}
		assert.EqualValues(t, 5, pegs("ann"))
		require.NoError(t, set(nil))
		assert.EqualValues(t, 5, pegs("bob"), "nor does a day that is begun")
	})
}

func TestAnEditorTriesEachGameUnseen(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t, newClock().install)
	site, d := backend(t, sys, "site"), deskOn(t, sys.Conn)
	editor, ann := editorOf(t, site, sys.Conn), client.AsPlayer(site, "ann")
	for _, driver := range autoplay.Drivers(sys.Conn) {
		try := gameclient.Blank(driver.Method("TryDaily").Input())
		gameclient.Set(try, "date", "today")
		game := must(gameclient.ViewOf(driver.Call(editor, "TryDaily", try, "", "once")))(t)
		assert.Equal(t, game.GetId(), must(gameclient.ViewOf(driver.Call(editor, "TryDaily", try, "", "once")))(t).GetId())
		assert.Equal(t, []int32{0}, game.GetMatch().GetYourSeats())
		must(driver.Play(editor, game.GetId(), "", driver.Choose(game, rand.New(rand.NewPCG(1, 2)))))(t)
		assertRefused(t, failure(driver.Get(ann, game.GetId())), codes.NotFound, "GAME_NOT_FOUND")
		must(driver.Call(editor, "DeleteGame", nil, game.GetId(), ""))(t)
		must(driver.Call(editor, "TryDaily", try, "", ""))(t)
		listed, _, err := driver.List(site, matchv1.State_STATE_UNSPECIFIED, 0, "")
		require.NoError(t, err)
		assert.Empty(t, listed)

		set := gameclient.Blank(driver.Method("SetDaily").Input())
		gameclient.Set(set, "date", "today")
		must(driver.Call(editor, "SetDaily", set, "", ""))(t)
		readers := must(driver.Create(ann, ""))(t).GetId()
		assertRefused(t, failure(driver.Get(editor, readers)), codes.NotFound, "GAME_NOT_FOUND")
		must(driver.Resign(ann, readers, ""))(t)
	}
	var feed *playersv1.ListResultsResponse
	eventually(t, func() bool {
		feed, _ = d.ListResults(site, &playersv1.ListResultsRequest{})
		return len(feed.GetResults()) >= 4
	})
	for _, result := range feed.GetResults() {
		assert.Empty(t, result.GetDaily())
	}
	for _, day := range must(d.ListStatistics(site, &playersv1.ListStatisticsRequest{FirstDate: "today"}))(t).GetDays() {
		assert.Zero(t, day.GetStartCount())
	}
}

func TestAFileOfSudokusIsScheduledWholeOrNotAtAll(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		games, site := sudokuv1.NewSudokuServiceClient(systemtest.REST(sys.URL())), backend(t, sys, "site")
		var lines []string
		for range 2 {
			game := must(games.CreateGame(client.AsPlayer(site, "setter"), &sudokuv1.CreateGameRequest{}))(t).GetGame()
			lines = append(lines, squeeze(fmt.Sprint(game.GetProblem())))
		}
		clean := strings.Join(lines, "\n")
		load := func(first, file string, validateOnly bool) (*sudokuv1.ImportDailiesResponse, error) {
			return games.ImportDailies(site, &sudokuv1.ImportDailiesRequest{FirstDate: first, File: []byte(file), ValidateOnly: validateOnly})
		}
		scheduled := func() (puzzles []string) {
			for _, daily := range must(games.ListDailies(site, &sudokuv1.ListDailiesRequest{FirstDate: "2030-06-14"}))(t).GetDailies() {
				if daily.GetChosen() {
					puzzles = append(puzzles, daily.GetDate()+" "+squeeze(fmt.Sprint(daily.GetGame().GetProblem())))
				}
			}
			return puzzles
		}

		err := failure(load(tomorrow, clean+"\n"+strings.Repeat(".", 81), false))
		assertRefused(t, err, codes.InvalidArgument, "SEVERAL_SOLUTIONS")
		assert.ErrorContains(t, err, "line 3: ")
		assertRefused(t, failure(load(tomorrow, "", false)), codes.InvalidArgument, "NO_PUZZLE")
		assertRefused(t, failure(load(tomorrow, strings.Repeat(lines[0]+"\n", 367), false)), codes.InvalidArgument, "TOO_MANY_PUZZLES")
		assertRefused(t, failure(load("2099-12-31", clean, false)), codes.InvalidArgument, "INVALID_DATE")
		must(games.CreateGame(client.AsPlayer(site, "ann"), &sudokuv1.CreateGameRequest{Daily: "today"}))(t)
		assertRefused(t, failure(load("2030-06-14", clean, false)), codes.FailedPrecondition, "DAILY_BEGUN")
		assert.Positive(t, must(load(tomorrow, clean, true))(t).GetDailies()[1].GetGame().GetRating())
		assert.Empty(t, scheduled())

		saved := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("# June\r\n" + strings.Join(lines, "\r\n")))(t)
		must(load(tomorrow, saved, false))(t)
		assert.Equal(t, []string{tomorrow + " " + lines[0], "2030-06-17 " + lines[1]}, scheduled())
	})
}

func TestAConnect4DailyIsAProvenWin(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t, newClock().install)
	games, site := connect4v1.NewConnect4ServiceClient(sys.Conn), backend(t, sys, "site")
	set := func(settings *connect4v1.CreateGameRequest) (*connect4v1.SetDailyResponse, error) {
		return games.SetDaily(site, &connect4v1.SetDailyRequest{Date: tomorrow, Settings: settings})
	}
	for winIn := int32(4); winIn <= 6; winIn++ {
		drawn := must(set(&connect4v1.CreateGameRequest{WinIn: &winIn}))(t).GetDaily().GetGame()
		assert.Equal(t, winIn, drawn.GetWinIn())
		assert.Equal(t, winIn, must(set(&connect4v1.CreateGameRequest{Moves: drawn.GetMoves()}))(t).GetDaily().GetGame().GetWinIn())
	}
	assertRefused(t, failure(set(&connect4v1.CreateGameRequest{Moves: []int32{1, 4}})), codes.InvalidArgument, "NO_FORCED_WIN")
	assertRefused(t, failure(set(&connect4v1.CreateGameRequest{Moves: []int32{4}})), codes.InvalidArgument, "NOT_FOR_DAILIES")
	assertRefused(t, failure(set(&connect4v1.CreateGameRequest{Preset: connect4v1.Preset_PRESET_SMALL})), codes.InvalidArgument, "NOT_FOR_DAILIES")
	ann := client.AsPlayer(site, "ann")
	assertRefused(t, failure(games.CreateGame(ann, &connect4v1.CreateGameRequest{WinIn: new(int32(4))})), codes.InvalidArgument, "CONFLICTING_FIELDS")

	err := failure(games.ImportDailies(site, &connect4v1.ImportDailiesRequest{FirstDate: "today", File: []byte("4455\n\n48")}))
	assert.ErrorContains(t, err, "line 3: ")
	must(games.ImportDailies(site, &connect4v1.ImportDailiesRequest{FirstDate: "today", File: []byte("moves,note\n[3, 3, 4, 4],Easter"), FirstColumn: new(int32(0))}))(t)
	game := must(games.CreateGame(ann, &connect4v1.CreateGameRequest{Daily: "today"}))(t).GetGame()
	assert.Equal(t, []int32{4, 4, 5, 5}, game.GetMoves())
	assert.EqualValues(t, 2, game.GetWinIn())
}
