package sudoku

import (
	"context"
	"errors"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku/generator"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/periodic"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/slots"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

var symmetries = map[sudokuv1.Symmetry]generator.Symmetry{
	sudokuv1.Symmetry_SYMMETRY_NONE:         generator.NoSymmetry,
	sudokuv1.Symmetry_SYMMETRY_HALF_TURN:    generator.HalfTurn,
	sudokuv1.Symmetry_SYMMETRY_QUARTER_TURN: generator.QuarterTurn,
	sudokuv1.Symmetry_SYMMETRY_MIRROR:       generator.Mirror,
	sudokuv1.Symmetry_SYMMETRY_DIAGONAL:     generator.Diagonal,
	sudokuv1.Symmetry_SYMMETRY_FLIP:         generator.Flip,
	sudokuv1.Symmetry_SYMMETRY_FULL:         generator.Full,
}

// generateRequest is a request of Generate or of StreamPuzzles.
type generateRequest interface {
	GetDifficulty() sudokuv1.Difficulty
	GetMinRating() float64
	GetMaxRating() float64
	GetTechnique() string
	GetSymmetry() sudokuv1.Symmetry
	GetCount() int32
	GetTimeLimit() *durationpb.Duration
}

// order is a checked request for puzzles.
type order struct {
	spec  generator.Spec
	seed  chance.Seed
	count int64
	limit time.Duration
}

// inwards makes a bound that lies between two tenths round into its range. It is a little under half a
// tenth, so that a bound that has been through a 32-bit float stays where it was meant.
const inwards = 0.0499

func newOrder(ctx context.Context, req generateRequest, seed *int64) (o order, err error) {
	o = order{seed: chance.FromOptional(seed), count: int64(max(req.GetCount(), 1))}
	if o.limit, err = slots.TimeLimit(ctx, req.GetTimeLimit()); err != nil {
		return o, err
	}
	o.spec = generator.Spec{
		Difficulty: logic.Difficulty(req.GetDifficulty()),
		MinRating:  logic.RatingOf(req.GetMinRating() + inwards),
		MaxRating:  logic.RatingOf(req.GetMaxRating() - inwards),
	}
	if name := req.GetTechnique(); name != "" {
		if o.spec.Technique, err = logic.ParseTechnique(name); err != nil {
			return o, err
		}
	}
	if o.spec == (generator.Spec{}) {
		o.spec.Difficulty = logic.Medium
	}
	o.spec.Symmetry = symmetries[req.GetSymmetry()]
	return o, o.spec.Validate()
}

func (s *Service) Generate(ctx context.Context, req *sudokuv1.GenerateRequest) (*sudokuv1.GenerateResponse, error) {
	order, err := newOrder(ctx, req, req.Seed)
	if err != nil {
		return nil, err
	}
	reply := &sudokuv1.GenerateResponse{GeneratorVersion: generator.Version}
	err = s.rules.search.run(ctx, slots.Analysis, order.limit, func(ctx context.Context) error {
		for puzzle, err := range generator.Stream(ctx, order.spec, order.seed, generator.Options{Count: order.count, Threads: 1}) {
			if made := len(reply.Puzzles); err != nil && made > 0 {
				return refusal.Timeout("TIME_LIMIT_REACHED",
					"only %d of the %d puzzles were made within %v; ask for fewer, allow more time, or stream them", made, order.count, order.limit)
			}
			if err != nil {
				return err
			}
			reply.Puzzles = append(reply.Puzzles, puzzleView(puzzle))
		}
		return nil
	})
	return reply, err
}

// StreamPuzzles holds a core for one puzzle at a time, and never while it waits for its reader.
func (s *Service) StreamPuzzles(req *sudokuv1.StreamPuzzlesRequest, stream grpc.ServerStreamingServer[sudokuv1.StreamPuzzlesResponse]) error {
	ctx := stream.Context()
	order, err := newOrder(ctx, req, req.Seed)
	if err != nil {
		return err
	}
	for n := int64(0); n < order.count; {
		var puzzle generator.Puzzle
		err := s.rules.search.run(ctx, slots.Analysis, order.limit, func(ctx context.Context) (err error) {
			puzzle, err = generator.Generate(ctx, order.spec, order.seed, n)
			return err
		})
		if n > 0 && waitedOut(ctx, err) {
			continue // a stream that has begun slows down under load rather than break
		}
		if err != nil {
			return err
		}
		if err := stream.Send(&sudokuv1.StreamPuzzlesResponse{Puzzle: puzzleView(puzzle), GeneratorVersion: generator.Version}); err != nil {
			return err
		}
		n++
	}
	return nil
}

// waitedOut waits for as long as a refusal asks, and reports whether it is time to try again.
func waitedOut(ctx context.Context, err error) bool {
	refused, ok := errors.AsType[*refusal.Error](err)
	if !ok || refused.RetryAfter == 0 {
		return false
	}
	return periodic.Sleep(ctx, refused.RetryAfter)
}
