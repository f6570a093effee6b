package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strings"

	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// An agent plays one game. It answers each observation with a text that names its move.
type agent func(ctx context.Context, seen *matchv1.Observation) (string, error)

// agentSpec is an agent as the flags name it. Only a URL has a model and a key.
type agentSpec struct{ name, model, key string }

func (a agentSpec) label() string { return cmp.Or(a.model, a.name) }

// begin returns the agent for one game, which lasts until ctx ends.
func (a agentSpec) begin(ctx context.Context, seed int64) (agent, error) {
	switch {
	case a.name == "first":
		return choosing(func(int) int { return 0 }), nil
	case a.name == "random":
		return choosing(rand.New(rand.NewPCG(uint64(seed), 0)).IntN), nil
	case strings.HasPrefix(a.name, "http://") || strings.HasPrefix(a.name, "https://"):
		return a.chatting(), nil
	default:
		return running(ctx, a.name)
	}
}

func choosing(choose func(among int) int) agent {
	return func(_ context.Context, seen *matchv1.Observation) (string, error) {
		legal := seen.GetLegalMoves()
		if len(legal) == 0 {
			return "", errors.New("this game has too many moves to list, so the agents random and first cannot play it")
		}
		return legal[choose(len(legal))], nil
	}
}

// running starts a shell command, which gets each observation as a line of JSON and answers with a line.
// Only the first observation has the rules.
func running(ctx context.Context, command string) (agent, error) {
	cmd := exec.CommandContext(ctx, "sh", "-c", command)
	cmd.Stderr = os.Stderr
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, cmd.Start()); err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = cmd.Wait() }) // it is killed by then, and Wait closes its input
	lines := bufio.NewReader(output)
	return func(ctx context.Context, seen *matchv1.Observation) (string, error) {
		defer context.AfterFunc(ctx, func() { _ = output.Close() })()
		// A command that has exited shows as the end of its output.
		_ = json.NewEncoder(input).Encode(map[string]any{"rules": seen.GetRules(), "text": seen.GetText(), "legal_moves": append([]string{}, seen.GetLegalMoves()...)})
		line, err := lines.ReadString('\n')
		if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return "", fmt.Errorf("%q gave no line within -move-time; does it flush its output after each move?", command)
		}
		if err != nil {
			return "", fmt.Errorf("%q gave no line with a move: %w", command, cmp.Or(ctx.Err(), err))
		}
		return strings.TrimSpace(line), nil
	}, nil
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// chatting keeps one conversation for the whole game, since in Memory the earlier boards are all that a player has.
func (a agentSpec) chatting() agent {
	var conversation []message
	return func(ctx context.Context, seen *matchv1.Observation) (string, error) {
		if conversation == nil {
			conversation = []message{{"system", seen.GetRules() + "\nEnd each reply with a line such as: Final Answer: MOVE"}}
		}
		conversation = append(conversation, message{"user", seen.GetText()})
		answer, err := a.complete(ctx, conversation)
		conversation = append(conversation, message{"assistant", answer})
		return answer, err
	}
}

func (a agentSpec) complete(ctx context.Context, conversation []message) (string, error) {
	body, _ := json.Marshal(map[string]any{"model": a.model, "messages": conversation}) // strings always can be
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(a.name, "/")+"/chat/completions", bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/json")
	if a.key != "" {
		request.Header.Set("Authorization", "Bearer "+a.key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, 16<<20))
	var completion struct{ Choices []struct{ Message message } }
	if err != nil || json.Unmarshal(text, &completion) != nil || len(completion.Choices) == 0 {
		return "", errors.Join(fmt.Errorf("%s gave no completion: %s: %.300s", request.URL.Redacted(), response.Status, text), err)
	}
	return completion.Choices[0].Message.Content, nil
}
