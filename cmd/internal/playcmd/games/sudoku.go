package games

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	pb "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

type sudoku struct {
	shared[*pb.Game]
	client  pb.SudokuServiceClient
	request *pb.CreateGameRequest

	cursor cursor
	hinted []int32
}

// Sudoku returns games of the request's difficulty. A puzzle in the request is played once.
func Sudoku(conn grpc.ClientConnInterface, request *pb.CreateGameRequest, options Options) console.Game {
	s := &sudoku{client: pb.NewSudokuServiceClient(conn), request: request}
	s.setUp(s, gameclient.Client{Game: catalog.Sudoku, Conn: conn}, request, options)
	return s
}

func (s *sudoku) hint(ctx context.Context) error {
	reply, err := s.client.Hint(ctx, &pb.HintRequest{Id: s.game.GetId()})
	if err != nil {
		return err
	}
	s.take(reply.GetGame())
	hint := reply.GetHint()
	if hint.WrongIndex != nil {
		s.cursor = cursor(hint.GetWrongIndex())
		s.tell("Hint: %s", hint.GetExplanation())
	} else {
		s.tell("Hint: %s", hint.GetLesson())
	}
	for _, step := range hint.GetSteps() {
		s.tell("%s", step.GetExplanation())
		s.hinted = append(s.hinted, step.GetIndexes()...)
		for _, placement := range step.GetPlacements() {
			s.cursor = cursor(placement.GetIndex())
		}
	}
	s.hinted = append(s.hinted, int32(s.cursor))
	return nil
}

// placement is a row, a column and a digit: "3 5 7", "357", "r3c5 7" or "r3c5=7". A dot clears.
var placement = regexp.MustCompile(`^r?([1-9])c?([1-9])=?([0-9.])$`)

func (s *sudoku) move(ctx context.Context, entry string) error {
	if entry == "undo" || entry == "u" {
		reply, err := s.client.Undo(ctx, &pb.UndoRequest{Id: s.game.GetId()})
		return s.takeReply(reply.GetGame(), err)
	}
	parts := placement.FindStringSubmatch(strings.Join(words(entry), ""))
	if parts == nil {
		return console.Mistakef("%.20q is not an entry: type a row, a column and a digit, such as 3 5 7.", entry)
	}
	index, digit := int32(parts[1][0]-'1')*9+int32(parts[2][0]-'1'), max(int32(parts[3][0])-'0', 0)
	if s.game.GetProblem()[index] != 0 {
		return console.Mistakef("The digit in %s is given, and stays.", cellName(index))
	}
	if s.game.GetSolution()[index] == digit {
		return nil
	}
	reply, err := s.client.Place(ctx, &pb.PlaceRequest{Id: s.game.GetId(), Index: &index, Digit: &digit})
	return s.takeReply(reply.GetGame(), err)
}

// cellName is as the server's hints write it.
func cellName(index int32) string { return fmt.Sprintf("r%dc%d", index/9+1, index%9+1) }

func (s *sudoku) begin() { s.cursor, s.request.Text = 0, "" }

func (s *sudoku) arrived() { s.hinted = nil }

func (s *sudoku) key(key string) (string, error) {
	switch {
	case key == "u":
		return "undo", nil
	case isDigit(key):
		return cellName(int32(s.cursor)) + key, nil
	case key == "backspace" || key == "delete" || key == "space" || key == ".":
		return cellName(int32(s.cursor)) + "0", nil
	case key == "enter" || s.cursor.step(key, 9, 9):
		return "", nil
	}
	return "", unknownKey(key)
}
