package openenv

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/periodic"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

const (
	maxEpisodeID = 255
	// rateLimitPatience is how long a reset waits for its caller's rate limit. A trainer takes any error as fatal.
	rateLimitPatience = 30 * time.Second
)

// A session is one connection's series of episodes.
type session struct {
	*bridge
	caller *http.Request
	// episode is nil before a reset, and once it is done.
	episode *gameclient.Episode
	state   state
}

// resetRequest is a reset's fields, sorted by where they go.
type resetRequest struct {
	episodeID, token string
	options          *matchv1.EpisodeOptions
	settings         proto.Message
}

func (s *session) readReset(fields members) (resetRequest, error) {
	req := resetRequest{options: &matchv1.EpisodeOptions{}, settings: gameclient.Blank(s.Game.Method("CreateGame").Input())}
	for name, text := range map[string]*string{"episode_id": &req.episodeID, "token": &req.token} {
		if value := fields.take(name); value != nil && json.Unmarshal(value, text) != nil {
			return req, malformed("%s must be a string", name)
		}
	}
	if len(req.episodeID) > maxEpisodeID {
		return req, malformed("episode_id may have at most %d bytes", maxEpisodeID)
	}
	options, known := members{}, req.options.ProtoReflect().Descriptor().Fields()
	for i := range known.Len() {
		if value := fields.take(known.Get(i).JSONName(), known.Get(i).TextName()); value != nil {
			options[known.Get(i).TextName()] = value
		}
	}
	return req, cmp.Or(s.decodeMembers(options, req.options), s.decodeMembers(fields, req.settings))
}

func (s *session) decodeMembers(fields members, request proto.Message) error {
	object, err := json.Marshal(fields, json.Deterministic(true))
	if err != nil {
		return err
	}
	if err = s.Decode(object, request); err != nil && !rpc.IsInvalidField(err) {
		return malformed("%v", err)
	}
	return err
}

// reset ends the episode in play, if any, and starts another.
func (s *session) reset(ctx context.Context, fields members) (result, error) {
	req, err := s.readReset(fields)
	if err != nil {
		return result{}, err
	}
	authorization := s.caller.Header.Get("Authorization")
	if req.token != "" {
		authorization = "Bearer " + strings.TrimSpace(req.token)
	}
	if strings.ContainsFunc(authorization, func(char rune) bool { return char < ' ' || char > '~' }) || len(authorization) > 8<<10 {
		return result{}, refusal.Unauthenticated("TOKEN_INVALID", "a token is one short line of printable ASCII")
	} else if authorization != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", authorization)
	}
	s.close()
	var first *matchv1.EpisodeStep
	if err := withinRateLimit(ctx, func() (err error) {
		if authorization == "" {
			err = s.Admit(s.caller)
		}
		if err == nil {
			s.episode, first, err = s.Game.StartEpisode(ctx, req.settings, req.options)
		}
		return err
	}); err != nil {
		return result{}, err
	}
	s.state.EpisodeID = new(cmp.Or(req.episodeID, uuid.NewString()))
	return s.report(first), nil
}

// withinRateLimit makes a call, and while it is refused for its rate, makes it again when it may.
func withinRateLimit(ctx context.Context, call func() error) error {
	for deadline := time.Now().Add(rateLimitPatience); ; {
		err := call()
		refused := rpc.Status(err).Err()
		if client.Reason(refused) != "RATE_LIMITED" || time.Now().After(deadline) {
			return err
		}
		if !periodic.Sleep(ctx, client.RetryAfter(refused)) {
			return ctx.Err()
		}
	}
}

func (s *session) step(action jsontext.Value) (result, error) {
	var fields struct {
		Move jsontext.Value `json:"move"`
	}
	var move string
	err := json.Unmarshal(action, &fields)
	switch kind := fields.Move.Kind(); {
	case err == nil && kind == '0': // a column or a card may come as a number
		move = string(fields.Move)
	case err != nil || kind != '"' || json.Unmarshal(fields.Move, &move) != nil:
		return result{}, malformed(`an action is an object with a move, such as {"move": "4"}`)
	}
	if s.episode == nil {
		return result{}, refusal.NotNow("NO_EPISODE", "no episode is in play; send a reset")
	}
	step, err := s.episode.Step(fit(move))
	if err != nil {
		s.close()
		return result{}, err
	}
	return s.report(step), nil
}

// maxMoveLength is the protos' limit on a move, in characters.
const maxMoveLength = 32768

// fit makes any text that a model wrote one that the service takes, which would otherwise end the
// episode with an error. The move is at the end of a text, so that is the part to keep.
func fit(move string) string {
	if len(move) > maxMoveLength {
		characters := []rune(move)
		move = string(characters[max(len(characters)-maxMoveLength, 0):])
	}
	return strings.ReplaceAll(move, "\x00", " ")
}

func (s *session) report(step *matchv1.EpisodeStep) result {
	if s.state.StepCount = step.GetStepCount(); step.GetDone() {
		s.close()
	}
	return resultOf(step)
}

func (s *session) close() {
	if s.episode != nil {
		s.episode.Close()
		s.episode = nil
	}
}
