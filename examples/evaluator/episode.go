package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/client"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

type reply interface {
	proto.Message
	GetStep() *matchv1.EpisodeStep
}

// games has each game's call and messages. The messages have the same fields in all of them.
var games = map[string]struct {
	method   string
	request  proto.Message
	reply    reply
	settings string
}{
	"mastermind": {mastermindv1.MastermindService_PlayEpisode_FullMethodName, &mastermindv1.PlayEpisodeRequest{}, &mastermindv1.PlayEpisodeResponse{}, `{"preset": "PRESET_EASY"}`},
	"memory":     {memoryv1.MemoryService_PlayEpisode_FullMethodName, &memoryv1.PlayEpisodeRequest{}, &memoryv1.PlayEpisodeResponse{}, `{"preset": "PRESET_EASY"}`},
	"connect4":   {connect4v1.Connect4Service_PlayEpisode_FullMethodName, &connect4v1.PlayEpisodeRequest{}, &connect4v1.PlayEpisodeResponse{}, `{"bot": {"level": "LEVEL_CLASSIC"}}`},
	"sudoku":     {sudokuv1.SudokuService_PlayEpisode_FullMethodName, &sudokuv1.PlayEpisodeRequest{}, &sudokuv1.PlayEpisodeResponse{}, `{"difficulty": "DIFFICULTY_EASY"}`},
}

// step is a line of steps.jsonl: what an agent saw, what it answered, and what that was worth.
type step struct {
	Agent  string  `json:"agent"`
	Seed   int64   `json:"seed"`
	Step   int     `json:"step"`
	Text   string  `json:"text"`
	Answer string  `json:"answer"`
	Reward float64 `json:"reward"`
	// Illegal is the reason why the answer was no move. Such a step has the greatest regret, 1.
	Illegal string  `json:"illegal,omitempty"`
	Move    string  `json:"move,omitempty"`
	Regret  float64 `json:"regret"`
	Best    string  `json:"best_move,omitempty"`
	Exact   bool    `json:"exact"`
	// Verdict is on the last step.
	Verdict string `json:"verdict,omitempty"`
}

func field(m proto.Message, name protoreflect.Name) protoreflect.FieldDescriptor {
	return m.ProtoReflect().Descriptor().Fields().ByName(name)
}

// playEpisode waits out a server's limits, which refuse only an episode's start.
func (p plan) playEpisode(ctx context.Context, conn *grpc.ClientConn, side int, seed int64) ([]step, error) {
	for {
		steps, err := p.tryEpisode(ctx, conn, side, seed)
		if client.RetryAfter(err) == 0 || len(steps) > 0 {
			return steps, err
		}
		time.Sleep(client.RetryAfter(err))
	}
}

func (p plan) tryEpisode(ctx context.Context, conn *grpc.ClientConn, side int, seed int64) (steps []step, err error) {
	game, known := games[p.game]
	if !known {
		return nil, fmt.Errorf("-game is %q, not mastermind, memory, connect4 or sudoku", p.game)
	}
	start := proto.Clone(game.request)
	settings := start.ProtoReflect().Mutable(field(start, "start")).Message()
	if err := protojson.Unmarshal([]byte(cmp.Or(p.settings, game.settings)), settings.Interface()); err != nil {
		return nil, fmt.Errorf("-settings: %w", err)
	}
	settings.Set(field(settings.Interface(), "seed"), protoreflect.ValueOf(seed))
	if p.maxSteps > 0 {
		options := &matchv1.EpisodeOptions{MaxSteps: int32(p.maxSteps)}
		start.ProtoReflect().Set(field(start, "options"), protoreflect.ValueOf(options.ProtoReflect()))
	}

	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	stream, err := conn.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}, game.method)
	if err != nil {
		return nil, err
	}
	exchange := func(request proto.Message) (*matchv1.EpisodeStep, error) {
		answer := proto.CloneOf(game.reply)
		_ = stream.SendMsg(request) // if the stream has ended, receiving says why
		err := stream.RecvMsg(answer)
		return answer.GetStep(), err
	}
	seen, err := exchange(start)
	if err != nil {
		return nil, err
	}
	agent, err := p.agents[side].begin(ctx, seed)
	if err != nil {
		return nil, err
	}
	for !seen.GetDone() {
		s := step{Agent: sides[side], Seed: seed, Step: len(steps) + 1, Text: seen.GetObservation().GetText()}
		thinking, stop := context.WithTimeout(ctx, p.moveTime)
		s.Answer, err = agent(thinking, seen.GetObservation())
		if stop(); err != nil {
			return steps, err
		}
		move := proto.Clone(game.request)
		move.ProtoReflect().Set(field(move, "move"), protoreflect.ValueOf(lastPart(s.Answer)))
		if seen, err = exchange(move); err != nil {
			return steps, err
		}
		steps = append(steps, s.judged(seen))
	}
	return steps, nil
}

// lastPart keeps a long answer within the limit of a move. The move is at its end.
func lastPart(answer string) string {
	const longest = 32_000
	return strings.ToValidUTF8(answer[max(len(answer)-longest, 0):], "")
}

func (s step) judged(after *matchv1.EpisodeStep) step {
	grade := after.GetGrade()
	s.Reward, s.Illegal, s.Move, s.Regret, s.Best, s.Exact = after.GetReward(), after.GetIllegalReason(), grade.GetMove(), grade.GetRegret(), grade.GetBestMove(), grade.GetExact()
	if s.Illegal != "" {
		s.Regret, s.Exact = 1, true
	}
	if after.GetTruncated() {
		s.Verdict = "unfinished"
	} else if after.GetDone() {
		s.Verdict = strings.ToLower(strings.TrimPrefix(after.GetVerdict().String(), "VERDICT_"))
	}
	return s
}
