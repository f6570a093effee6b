package fault

import (
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/internal/autoplay"
)

// An era counts the beginnings and ends of risk, so it is odd while writes are at risk.
type era int64

// BeginRisk says that what is written from now on may be lost, as it is when an asynchronous standby
// takes over. All that was written before must be safe, and after end the old primary must be dead.
func (w *Workload) BeginRisk() (end func()) {
	w.eras.Add(1)
	return func() { w.eras.Add(1) }
}

func (w *Workload) now() era { return era(w.eras.Load()) }

func (w *Workload) atRiskSince(then era) bool { return then%2 == 1 || w.now() != then }

// An acknowledgedMove may be lost only if its call overlapped a time of risk.
type acknowledgedMove struct {
	Move   autoplay.Move
	AtRisk bool
}

// keeps reports whether stored is the acknowledged moves in their order, but for some that were at risk.
func keeps(stored []autoplay.Move, acknowledged []acknowledgedMove) bool {
	if len(acknowledged) == 0 {
		return len(stored) == 0
	}
	first, rest := acknowledged[0], acknowledged[1:]
	return len(stored) > 0 && slices.Equal(stored[0], first.Move) && keeps(stored[1:], rest) ||
		first.AtRisk && keeps(stored, rest)
}

// fitsAnEarlierState reports whether a refusal is one that a game which went back would give to a move
// that was chosen before.
func fitsAnEarlierState(err error) bool {
	return slices.Contains([]codes.Code{codes.FailedPrecondition, codes.InvalidArgument, codes.NotFound}, status.Code(err))
}
