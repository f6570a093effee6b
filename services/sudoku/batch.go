package sudoku

import (
	"cmp"
	"context"

	statuspb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/rpc"
	"github.com/parlor/parlor/internal/slots"
)

// batchRequest is a request of Solve or of Rate.
type batchRequest interface {
	GetPuzzles() []string
	GetText() string
	GetTimeLimit() *durationpb.Duration
}

// batch is how one kind of result is made for each puzzle of a request.
type batch[R any] struct {
	limit, chunk int
	// work fills in results. It leaves those nil that it has no time for, and skips bad items.
	work func(ctx context.Context, items []item, results []*R)
	// refused is the result of a puzzle that has none.
	refused func(puzzle string, why *statuspb.Status) *R
}

func (b batch[R]) run(ctx context.Context, search searcher, req batchRequest) ([]*R, error) {
	limit, err := slots.TimeLimit(ctx, req.GetTimeLimit())
	if err != nil {
		return nil, err
	}
	items, err := search.readBatch(ctx, req.GetPuzzles(), req.GetText(), b.limit)
	if err != nil {
		return nil, err
	}
	results := make([]*R, len(items))
	err = search.run(ctx, slots.Analysis, limit, func(ctx context.Context) error {
		search.spread(ctx, len(items), b.chunk, func(from, to int) { b.work(ctx, items[from:to], results[from:to]) })
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, item := range items {
		if results[i] == nil {
			results[i] = b.refused(item.text(), rpc.Status(cmp.Or(item.err, outOfTime(limit))).Proto())
		}
	}
	return results, nil
}
