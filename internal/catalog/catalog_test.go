package catalog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"buf.build/gen/go/bufbuild/protovalidate/protocolbuffers/go/buf/validate"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/genproto/googleapis/api/annotations"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/internal/catalog"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// model is the game against which the others are held.
var model = catalog.Memory

// sharedCalls lists the calls of every game. Where a game may add fields of its own to the request,
// the shared ones are named; otherwise the whole request is shared.
var sharedCalls = map[protoreflect.Name][]protoreflect.Name{
	"CreateGame":  {"request_id", "seed", "daily", "match"},
	"GetGame":     nil,
	"ListGames":   nil,
	"DeleteGame":  nil,
	"ResignGame":  nil,
	"JoinGame":    nil,
	"DeclineGame": nil,
	"RematchGame": nil,
	"ExportGame":  nil,
	"WatchGame":   nil,
	"WatchGames":  nil,
	"ReviewGame":  {"id"},
	"ObserveGame": nil,
	"PlayGame":    nil,
	"PlayEpisode": nil,
	"Hint":        nil,
	"EndGame":     nil,

	"ListDailies": nil,
	"GetDaily":    nil,
	"SetDaily":    nil,
	"DeleteDaily": nil,
	"TryDaily":    nil,
	"GetWeekdays": nil,
	"SetWeekdays": nil,
}

// shapes describes the named fields, or with no names all, in words that leave the game's name out.
func shapes(game catalog.Game, message protoreflect.MessageDescriptor, names ...protoreflect.Name) (all []string) {
	for i := range message.Fields().Len() {
		field := message.Fields().Get(i)
		if len(names) > 0 && !slices.Contains(names, field.Name()) {
			continue
		}
		kind := field.Kind().String()
		if field.Message() != nil {
			kind = strings.Replace(string(field.Message().FullName()), "."+game.Name+".", ".GAME.", 1)
		}
		rules := proto.GetExtension(field.Options(), validate.E_Field)
		all = append(all, fmt.Sprint(field.Name(), " ", field.Cardinality(), " ", kind, " optional:", field.HasPresence(), " ", rules))
	}
	slices.Sort(all)
	return all
}

func route(game catalog.Game, method protoreflect.MethodDescriptor) string {
	rule := fmt.Sprint(proto.GetExtension(method.Options(), annotations.E_Http), method.IsStreamingClient(), method.IsStreamingServer())
	return strings.ReplaceAll(rule, "/"+game.Name+"/", "/GAME/")
}

// Shared code reads these fields by name, and would take a missing one for an unset one.
func TestTheGamesShareTheirCallsAndFields(t *testing.T) {
	for _, game := range catalog.Games {
		for name, fields := range sharedCalls {
			t.Run(game.Name+"/"+string(name), func(t *testing.T) {
				want, got := model.Service().Methods().ByName(name), game.Service().Methods().ByName(name)
				require.NotNil(t, got)
				assert.Equal(t, route(model, want), route(game, got))
				assert.Equal(t, shapes(model, want.Input(), fields...), shapes(game, got.Input(), fields...))
				assert.Equal(t, shapes(model, want.Output()), shapes(game, got.Output()))
			})
		}
	}
}

func TestEveryViewBeginsAlike(t *testing.T) {
	view := func(game catalog.Game) []string {
		message := game.Service().Methods().ByName("GetGame").Output().Fields().ByName("game").Message()
		return shapes(game, message, "id", "version", "state", "match")
	}
	require.Len(t, view(model), 4)
	for _, game := range catalog.Games {
		assert.Equal(t, view(model), view(game), game.Name)
	}
}

func TestEveryCalendarHasTheSameDays(t *testing.T) {
	for call, field := range map[protoreflect.Name]protoreflect.Name{"GetDaily": "daily", "GetWeekdays": "weekdays"} {
		shape := func(game catalog.Game) []string {
			return shapes(game, game.Service().Methods().ByName(call).Output().Fields().ByName(field).Message())
		}
		require.NotEmpty(t, shape(model))
		for _, game := range catalog.Games {
			assert.Equal(t, shape(model), shape(game), game.Name)
		}
	}
}

func TestEveryMoveTakesARequestIDAndAVersion(t *testing.T) {
	guards := []protoreflect.Name{"id", "request_id", "expected_version"}
	want := shapes(model, model.Service().Methods().ByName("Flip").Input(), guards...)
	require.Len(t, want, len(guards))
	for _, game := range catalog.Games {
		moves := 0
		for i := range game.Service().Methods().Len() {
			method := game.Service().Methods().Get(i)
			if _, shared := sharedCalls[method.Name()]; !shared && strings.Contains(route(game, method), `post:"/v1/GAME/games/{id}`) {
				assert.Equal(t, want, shapes(game, method.Input(), guards...), method.FullName())
				moves++
			}
		}
		assert.Positive(t, moves, game.Name)
	}
}

func TestEveryKindIsInTheCatalogAndInAnExport(t *testing.T) {
	assert.Len(t, catalog.Games, len(matchv1.GameKind_name)-1)
	export := (&playersv1.ExportPlayerResponse{}).ProtoReflect().Descriptor()
	for _, game := range catalog.Games {
		assert.Equal(t, "GAME_KIND_"+strings.ToUpper(game.Name), game.Kind.String())
		field := export.Fields().ByName(protoreflect.Name(game.Name + "_games"))
		require.NotNil(t, field, "ExportPlayerResponse needs a field %s_games", game.Name)
		assert.Equal(t, game.Service().Methods().ByName("ExportGame").Output(), field.Message())
	}
}
