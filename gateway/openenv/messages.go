package openenv

import (
	_ "embed"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/rpc"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

var (
	//go:embed schemas.json
	schemas []byte
	//go:embed openapi.json
	openAPI []byte
)

func metadataOf(game catalog.Game) map[string]string {
	return map[string]string{
		"name":        "parlor-" + game.Name,
		"description": game.Title + " in text. Each move is rewarded with minus its regret, and a win with 1.",
	}
}

// result answers a reset, which has no reward, or a step.
type result struct {
	Observation observation `json:"observation"`
	Reward      *float64    `json:"reward"`
	Done        bool        `json:"done"`
}

// observation has nothing of a step's grade, because trainers show the model all of it.
type observation struct {
	Rules      string   `json:"rules,omitzero"`
	Text       string   `json:"text"`
	LegalMoves []string `json:"legal_moves"`
	Illegal    string   `json:"illegal_reason,omitzero"`
	Outcome    string   `json:"outcome,omitzero"`
	Truncated  bool     `json:"truncated,omitzero"`
}

func resultOf(step *matchv1.EpisodeStep) result {
	seen := step.GetObservation()
	r := result{Done: step.GetDone(), Observation: observation{
		Rules: seen.GetRules(), Text: seen.GetText(), LegalMoves: seen.GetLegalMoves(), Illegal: step.GetIllegalReason(), Truncated: step.GetTruncated(),
	}}
	if step.GetStepCount() > 0 {
		r.Reward = &step.Reward
	}
	if step.GetDone() {
		r.Observation.Outcome = strings.ToLower(strings.TrimPrefix(step.GetVerdict().String(), "VERDICT_"))
	}
	return r
}

type state struct {
	EpisodeID *string `json:"episode_id"`
	StepCount int32   `json:"step_count"`
}

// failure has one of OpenEnv's codes, and beside it Parlor's own reason.
type failure struct {
	Message string `json:"message"`
	Code    string `json:"code"`
	Reason  string `json:"reason"`
}

func failureOf(err error) failure {
	shown := rpc.Status(err)
	f := failure{Message: shown.Message(), Code: "EXECUTION_ERROR", Reason: client.Reason(shown.Err())}
	switch shown.Code() {
	case codes.InvalidArgument:
		f.Code = "VALIDATION_ERROR"
	case codes.ResourceExhausted:
		f.Code = "CAPACITY_REACHED"
	case codes.FailedPrecondition, codes.DeadlineExceeded:
		f.Code = "SESSION_ERROR"
	default:
	}
	return f
}

// members are the fields of a reset, each still in JSON.
type members map[string]jsontext.Value

func membersOf(object []byte) (fields members, _ error) {
	if len(object) > 0 && json.Unmarshal(object, &fields) != nil {
		return nil, malformed(`a reset's fields must be a JSON object, such as {"seed": 1}`)
	}
	for name, value := range fields {
		if value.Kind() == 'n' { // Python's None, for a setting that is left alone
			delete(fields, name)
		}
	}
	return fields, nil
}

// take removes the named fields, and returns the value of the last that was there.
func (m members) take(names ...string) (value jsontext.Value) {
	for _, name := range names {
		if found, ok := m[name]; ok {
			value = found
			delete(m, name)
		}
	}
	return value
}
