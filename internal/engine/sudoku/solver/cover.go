package solver

import "github.com/parlor/parlor/internal/engine/sudoku"

// The cover search sees Sudoku as 324 demands (each cell wants a digit; each unit wants each digit)
// and 729 placements, each of which meets four of them. It branches on the demand with the fewest
// placements left for the number of dead ends that it has been part of, and restarts now and then
// with those counts kept. So it soon goes straight to the part of a grid that is at fault.
const (
	demands    = 4 * sudoku.Cells
	placements = 9 * sudoku.Cells
	// met is added to the number of ways of a demand that needs no more.
	met = 64
)

var demandsOf, waysOf = listCover()

func listCover() (demandsOf [placements][4]uint16, waysOf [demands][9]uint16) {
	var listed [demands]int
	for placement := range placements {
		cell, digit := placement/9, placement%9
		for i, demand := range [4]int{
			cell,
			sudoku.Cells + 9*(sudoku.FirstRow+sudoku.Row(cell)) + digit,
			sudoku.Cells + 9*(sudoku.FirstColumn+sudoku.Column(cell)) + digit,
			sudoku.Cells + 9*(sudoku.FirstBox+sudoku.Box(cell)) + digit,
		} {
			demandsOf[placement][i] = uint16(demand)
			waysOf[demand][listed[demand]] = uint16(placement)
			listed[demand]++
		}
	}
	return demandsOf, waysOf
}

// cover is a grid during the cover search.
type cover struct {
	grid   sudoku.Grid
	barred [placements]bool
	// ways counts each demand's placements that are not barred.
	ways [demands]uint8
}

func (c *cover) place(placement uint16) {
	c.grid[placement/9] = uint8(placement%9 + 1)
	for _, demand := range demandsOf[placement] {
		c.ways[demand] += met
		for _, rival := range &waysOf[demand] {
			if !c.barred[rival] {
				c.bar(rival)
			}
		}
	}
}

func (c *cover) bar(placement uint16) {
	c.barred[placement] = true
	for _, demand := range &demandsOf[placement] {
		c.ways[demand]--
	}
}

type coverSearch struct {
	// blame is one more than the number of dead ends that each demand took part in.
	blame [demands]int
	// deadEndsLeft counts down to the next restart.
	deadEndsLeft int
	result       Result
}

// solveByCover solves a grid whose digits are at most 9.
func solveByCover(grid *sudoku.Grid) Result {
	var root cover
	var s coverSearch
	for demand := range demands {
		root.ways[demand], s.blame[demand] = 9, 1
	}
	for cell, digit := range grid {
		if digit == 0 {
			continue
		}
		placement := uint16(9*cell) + uint16(digit-1)
		if root.barred[placement] {
			return Result{}
		}
		root.place(placement)
	}

	for allowance := 16; ; allowance += allowance / 2 {
		s.deadEndsLeft = allowance
		if s.explore(root) || s.result.Count == Several {
			return s.result
		}
	}
}

// explore reports whether it has seen every solution of c. It stops short at a second solution and
// at a restart.
func (s *coverSearch) explore(c cover) bool {
	for {
		demand, found := s.mostUrgent(&c)
		if !found {
			return s.record(&c.grid)
		}
		if c.ways[demand] == 0 {
			s.blame[demand]++
			s.deadEndsLeft--
			return s.deadEndsLeft > 0
		}

		placement := c.firstWay(demand)
		if c.ways[demand] == 1 {
			c.place(placement)
			continue
		}
		tried := c
		tried.place(placement)
		if !s.explore(tried) {
			return false
		}
		c.bar(placement)
	}
}

func (c *cover) firstWay(demand int) uint16 {
	i := 0
	for c.barred[waysOf[demand][i]] {
		i++
	}
	return waysOf[demand][i]
}

// mostUrgent returns a demand that leaves no choice, or else the one to branch on.
func (s *coverSearch) mostUrgent(c *cover) (best int, found bool) {
	bestWays, bestBlame := met, 0
	for demand, ways := range &c.ways {
		if ways <= 1 {
			return demand, true
		}
		if ways < met && int(ways)*bestBlame < bestWays*s.blame[demand] {
			best, bestWays, bestBlame = demand, int(ways), s.blame[demand]
		}
	}
	return best, bestWays < met
}

// record counts a solution unless an earlier round found it, and reports whether to go on.
func (s *coverSearch) record(solution *sudoku.Grid) bool {
	if s.result.Count == 1 && s.result.Answer != *solution {
		s.result = Result{Count: Several}
		return false
	}
	s.result = Result{Count: 1, Answer: *solution}
	return true
}
