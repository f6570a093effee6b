package sudoku

import "github.com/parlor/parlor/internal/refusal"

// Status is the verifier's judgement of a solution.
type Status int

const (
	// Valid is a full grid that breaks no rule.
	Valid Status = iota + 1
	// Incomplete is a grid that breaks no rule and has an empty cell.
	Incomplete
	// Invalid is a grid in which an entered digit occurs again in its row, column or box.
	Invalid
)

// String returns the status in lower case, as the classic JSON spells it.
func (s Status) String() string {
	return [...]string{"unknown", Valid: "valid", Incomplete: "incomplete", Invalid: "invalid"}[s]
}

// Verdict is the result of Verify.
type Verdict struct {
	Status Status
	// InvalidCells lists, ascending, the entered cells whose digit a peer holds too. It never lists
	// a given, and is never nil.
	InvalidCells []int
}

// Verify judges a solution by the rules, not by the answer. An empty cell over a given counts as
// the given. It refuses a digit above 9, givens that conflict, and a changed given.
func Verify(problem, solution Grid) (Verdict, error) {
	if err := CheckGivens(problem); err != nil {
		return Verdict{}, err
	}
	played, err := Overlay(problem, solution)
	if err != nil {
		return Verdict{}, err
	}

	verdict := Verdict{Status: Valid, InvalidCells: []int{}}
	for cell := range Cells {
		if _, repeated := played.Conflict(cell); repeated && problem[cell] == 0 {
			verdict.InvalidCells = append(verdict.InvalidCells, cell)
		}
	}
	switch {
	case len(verdict.InvalidCells) > 0:
		verdict.Status = Invalid
	case played.Filled() < Cells:
		verdict.Status = Incomplete
	}
	return verdict, nil
}

// CheckGivens refuses a problem with a digit above 9, or with one digit twice in a unit.
func CheckGivens(problem Grid) error {
	for cell, digit := range problem {
		if digit > 9 {
			return outOfRange("problem", cell, int(digit))
		}
		if peer, found := problem.Conflict(cell); found {
			return refusal.Invalid("GIVENS_CONFLICT", "the givens conflict: %s and %s both hold %d",
				Describe(cell), Describe(peer), digit)
		}
	}
	return nil
}

// Overlay returns the solution with every given filled in. It refuses a digit above 9 and a
// changed given.
func Overlay(problem, solution Grid) (Grid, error) {
	played := problem
	for cell, digit := range solution {
		given := problem[cell]
		switch {
		case digit > 9:
			return Grid{}, outOfRange("solution", cell, int(digit))
		case given == 0:
			played[cell] = digit
		case digit != 0 && digit != given:
			return Grid{}, refusal.Invalid("GIVEN_CHANGED",
				"%s is a given %d, but solution has %d there", Describe(cell), given, digit)
		}
	}
	return played, nil
}

// Conflict returns the first peer that holds the same digit as cell.
func (g Grid) Conflict(cell int) (peer int, found bool) {
	if g[cell] == 0 {
		return 0, false
	}
	for _, other := range Peers[cell] {
		if g[other] == g[cell] {
			return int(other), true
		}
	}
	return 0, false
}
