package gateway

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/reflect/protoreflect"

	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// The classic Sudoku routes keep a JSON shape that existing clients expect and protobuf cannot
// write: null for an empty cell, and a status in lower case.

type classicPuzzle struct {
	Problem  []*int32 `json:"problem"`
	Solution []*int32 `json:"solution"`
}

type classicVerdict struct {
	Status         string  `json:"status"`
	InvalidIndexes []int32 `json:"invalidIndexes"`
}

type classicCall func(*http.Request, sudokuv1.SudokuServiceClient) (any, error)

func (g *Gateway) addClassicRoutes(methods protoreflect.MethodDescriptors, conn *grpc.ClientConn) {
	sudoku := sudokuv1.NewSudokuServiceClient(conn)
	add := func(r *route, call classicCall) {
		r.ignoresQuery = true
		r.handler = http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			var reply any
			ctx, err := runtime.AnnotateContext(request.Context(), g.unary, request, r.fullMethod())
			if err == nil {
				reply, err = call(request.WithContext(ctx), sudoku)
			}
			if err != nil {
				g.writeError(w, request, err)
				return
			}
			writeJSON(w, http.StatusOK, reply)
		})
		g.add(r)
	}
	add(&route{verb: http.MethodGet, template: "/sudoku", method: methods.ByName("GetSample")}, classicSample)
	add(&route{verb: http.MethodPost, template: "/sudoku/verify", body: "*", method: methods.ByName("Verify")}, classicVerify)
}

func classicSample(r *http.Request, sudoku sudokuv1.SudokuServiceClient) (any, error) {
	sample, err := sudoku.GetSample(r.Context(), &sudokuv1.GetSampleRequest{})
	if err != nil {
		return nil, err
	}
	return classicPuzzle{Problem: withNulls(sample.GetProblem()), Solution: withNulls(sample.GetSolution())}, nil
}

func classicVerify(r *http.Request, sudoku sudokuv1.SudokuServiceClient) (any, error) {
	var request sudokuv1.VerifyRequest
	if err := decodeBody(r.Body, &request); err != nil {
		return nil, malformed("%v", err)
	}
	verdict, err := sudoku.Verify(r.Context(), &request)
	if err != nil {
		return nil, err
	}
	return classicVerdict{
		Status:         strings.ToLower(strings.TrimPrefix(verdict.GetStatus().String(), "STATUS_")),
		InvalidIndexes: append([]int32{}, verdict.GetInvalidIndexes()...),
	}, nil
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

func writeJSON(w http.ResponseWriter, code int, reply any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(reply) // fails only if the caller has gone
}
