package gateway

import (
	"net/http"
	"strings"

	"google.golang.org/protobuf/proto"

	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// classicRoutes are further routes to two Sudoku calls. They keep a JSON shape that existing clients
// expect and protobuf cannot write: null for an empty cell, and a status in lower case.
var classicRoutes = map[string]route{
	"parlor.sudoku.v1.SudokuService.GetSample": {verb: http.MethodGet, template: "/sudoku", classicReply: classicPuzzle},
	"parlor.sudoku.v1.SudokuService.Verify":    {verb: http.MethodPost, template: "/sudoku/verify", body: "*", classicReply: classicVerdict},
}

func classicPuzzle(reply proto.Message) any {
	sample := reply.(*sudokuv1.GetSampleResponse)
	return struct {
		Problem  []*int32 `json:"problem"`
		Solution []*int32 `json:"solution"`
	}{withNulls(sample.GetProblem()), withNulls(sample.GetSolution())}
}

func classicVerdict(reply proto.Message) any {
	verdict := reply.(*sudokuv1.VerifyResponse)
	return struct {
		Status         string  `json:"status"`
		InvalidIndexes []int32 `json:"invalidIndexes"`
	}{strings.ToLower(strings.TrimPrefix(verdict.GetStatus().String(), "STATUS_")), append([]int32{}, verdict.GetInvalidIndexes()...)}
}

func withNulls(grid []int32) []*int32 {
	cells := make([]*int32, len(grid))
	for i, digit := range grid {
		if digit != 0 {
			cells[i] = &grid[i]
		}
	}
	return cells
}
