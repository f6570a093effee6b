package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// A bot that moves in its own time is awaited for botWait, so that an assistant need not keep asking.
const (
	botWait = 20 * time.Second
	botPoll = 100 * time.Millisecond
)

type kindInput struct {
	Game string `json:"game" jsonschema:"the kind of game, as start_game names it"`
}

type gameInput struct {
	kindInput
	ID string `json:"id" jsonschema:"the game's id, from start_game or list_games"`
}

type startInput struct {
	kindInput
	Settings map[string]any `json:"settings,omitempty" jsonschema:"any of that game's settings"`
}

type moveInput struct {
	gameInput
	Move string `json:"move" jsonschema:"one move, in the form that the rules give"`
}

func (in kindInput) kind() string { return in.Game }

// addForGame registers a tool that works on any deployed kind of game.
func addForGame[In interface{ kind() string }](
	server *mcp.Server, games map[string]gameclient.Client, tool *mcp.Tool, run func(context.Context, gameclient.Client, In) (string, error),
) {
	add(server, tool, func(ctx context.Context, in In) (string, error) {
		game, deployed := games[in.kind()]
		if !deployed {
			return "", fmt.Errorf("there is no game %.40q: the games are %s", in.kind(), strings.Join(slices.Sorted(maps.Keys(games)), ", "))
		}
		return run(ctx, game, in)
	})
}

func addGameTools(server *mcp.Server, config Config) {
	games := map[string]gameclient.Client{}
	start := `Starts a game, and returns its id, its rules and its board. For a computer opponent, give the setting ` +
		`{"bot": {"level": "medium"}}, with a level of beginner, classic, medium, hard or perfect; without one you play both sides ` +
		`of Connect 4. {"daily": "today"} gives the day's puzzle. {"match": {"seats": [{"me": true}, {"anyone": true}]}} seeks another ` +
		`player, and with "rated": true in match plays for ratings; call observe_game at least once a minute until the game starts. The games, and their own settings:`
	for _, game := range catalog.Games {
		if conn := config.Conns[game.Name]; conn != nil {
			games[game.Name] = gameclient.Client{Game: game, Conn: conn}
			start += "\n" + game.Name + ": " + describeSettings(games[game.Name].Method("CreateGame").Input())
		}
	}
	adds := &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}

	addForGame(server, games, &mcp.Tool{Name: "start_game", Description: start, Annotations: adds},
		func(ctx context.Context, game gameclient.Client, in startInput) (string, error) {
			request := gameclient.Blank(game.Method("CreateGame").Input())
			if settings, _ := json.Marshal(in.Settings); in.Settings != nil { // it has just been read from JSON
				if err := config.Decode(settings, request); err != nil {
					return "", err
				}
			}
			view, err := game.Create(ctx, request, "")
			if err != nil {
				return "", err
			}
			return observe(ctx, game, view.GetId(), true)
		})
	addForGame(server, games, &mcp.Tool{Name: "observe_game", Description: "Returns a game's rules, its board and your legal moves.", Annotations: readOnly},
		func(ctx context.Context, game gameclient.Client, in gameInput) (string, error) {
			return observe(ctx, game, in.ID, true)
		})
	addForGame(server, games, &mcp.Tool{Name: "play_move", Description: "Makes a move, and returns the board after any bot's answer.", Annotations: adds}, play)
	addForGame(server, games, &mcp.Tool{Name: "resign_game", Description: "Gives a game up."},
		func(ctx context.Context, game gameclient.Client, in gameInput) (string, error) {
			if _, err := game.Resign(ctx, in.ID, ""); err != nil {
				return "", err
			}
			return observe(ctx, game, in.ID, false)
		})
	addForGame(server, games, &mcp.Tool{Name: "list_games", Description: "Lists your 20 newest games of one kind.", Annotations: readOnly}, list)
	addForGame(server, games, &mcp.Tool{
		Name: "review_game", Annotations: readOnly,
		Description: "Grades each move of a finished game. Regret runs from 0, for an optimal move, to 1.",
	}, review)
}

// describeSettings lists a create request's fields, but for those that the tool's description explains.
func describeSettings(request protoreflect.MessageDescriptor) string {
	var settings []string
	for i := range request.Fields().Len() {
		field := request.Fields().Get(i)
		if slices.Contains([]protoreflect.Name{"request_id", "daily", "match", "bot"}, field.Name()) {
			continue
		}
		form := field.Kind().String()
		if field.Message() != nil {
			form = string(field.Message().Name())
		} else if field.Enum() != nil {
			var names []string
			for v := 1; v < field.Enum().Values().Len(); v++ {
				_, name, _ := strings.Cut(string(field.Enum().Values().Get(v).Name()), "_")
				names = append(names, strings.ToLower(name))
			}
			form = strings.Join(names, " | ")
		}
		if field.IsList() {
			form = "list of " + form
		}
		settings = append(settings, field.JSONName()+" ("+form+")")
	}
	return strings.Join(settings, ", ")
}

func botToMove(view gameclient.View) bool {
	match := view.GetMatch()
	return match != nil && match.TurnSeat != nil && match.GetSeats()[match.GetTurnSeat()].GetBotLevel() != matchv1.Level_LEVEL_UNSPECIFIED
}

func observe(ctx context.Context, game gameclient.Client, id string, withRules bool) (string, error) {
	view, observation, err := game.Observe(ctx, id)
	for began := time.Now(); err == nil && botToMove(view) && time.Since(began) < botWait; {
		time.Sleep(botPoll)
		view, observation, err = game.Observe(ctx, id)
	}
	if withRules {
		return "Game id: " + id + "\n\n" + observation.GetRules() + "\n\n" + describe(observation), err
	}
	return describe(observation), err
}

// describe leaves out a list of moves too long to be of use, such as Sudoku's.
func describe(observation *matchv1.Observation) string {
	const mostListed = 150
	if moves := observation.GetLegalMoves(); len(moves) > 0 && len(moves) <= mostListed {
		return observation.GetText() + "\nLegal moves: " + strings.Join(moves, " ")
	}
	return observation.GetText()
}

func play(ctx context.Context, game gameclient.Client, in moveInput) (string, error) {
	view, observation, err := game.Play(ctx, in.ID, "", in.Move)
	if err != nil || !botToMove(view) {
		return describe(observation), err
	}
	// Both are shown, since the first may tell of cards that are face down again in the second. The move
	// stands even if the bot's answer cannot be read, so that is no failure of the tool.
	later, err := observe(ctx, game, in.ID, false)
	if err != nil {
		later = "Call observe_game to see it."
	}
	return describe(observation) + "\n\nAfter the bot's turn:\n" + later, nil
}

func list(ctx context.Context, game gameclient.Client, _ kindInput) (string, error) {
	views, _, err := game.List(ctx, matchv1.State_STATE_UNSPECIFIED, 20, "")
	text := fmt.Sprintf("%d games", len(views))
	for _, view := range views {
		state := strings.ToLower(strings.TrimPrefix(view.GetState().String(), "STATE_"))
		text += fmt.Sprintf("\n%s: %s, created %s", view.GetId(), state, view.GetMatch().GetCreateTime().AsTime().Format(time.RFC3339))
	}
	return text, err
}

func review(ctx context.Context, game gameclient.Client, in gameInput) (string, error) {
	grades, err := game.Grades(ctx, in.ID)
	text := fmt.Sprintf("%d moves", len(grades))
	for i, grade := range grades {
		text += fmt.Sprintf("\n%d. seat %d played %s: regret %.3g", i+1, grade.GetSeat(), grade.GetMove(), grade.GetRegret())
		if grade.GetRegret() > 0 && grade.GetBestMove() != "" {
			text += ", best " + grade.GetBestMove()
		}
		if !grade.GetExact() {
			text += " (not proved)"
		}
	}
	return text, err
}
