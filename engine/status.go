package engine

import "github.com/parlor/parlor/internal/refusal"

// Nobody stands where a seat's number could, but none does. Seats are numbered from 0.
const Nobody = -1

// Status is the state of play.
type Status struct {
	// Turn is the seat to move, unless the game is Over.
	Turn int
	Over bool
	// Winner is Nobody until the game is Over. Then it is a seat, or still Nobody: a draw between two
	// seats, a loss for one.
	Winner int
}

// Reason returns the stable name of an engine's refusal, such as "COLUMN_FULL". The names are those
// of the API, but for a value out of its range, which the API refuses earlier as "INVALID_FIELD".
// It returns "" for any other error, such as a context's.
func Reason(err error) string { return refusal.Reason(err) }
