package strategy

import (
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// relabeling moves pegs and renames colors, which changes no reply. Colors get their new names only
// as guesses use them.
type relabeling struct {
	pegs   [mastermind.MaxPegs]uint8   // the old peg that each new one comes from
	colors [mastermind.MaxColors]uint8 // the new name of each color in named
	named  uint16
	taken  uint16 // the new names in use
}

// pegOrders returns a relabeling for each order of the pegs, the unchanged order first.
func pegOrders(pegs int) []relabeling {
	count := 1
	for n := 2; n <= pegs; n++ {
		count *= n
	}
	orders := make([]relabeling, 0, count)
	var fill func(r relabeling, next int, placed uint)
	fill = func(r relabeling, next int, placed uint) {
		if next == pegs {
			orders = append(orders, r)
			return
		}
		for peg := range pegs {
			if placed&(1<<peg) == 0 {
				r.pegs[next] = uint8(peg)
				fill(r, next+1, placed|1<<peg)
			}
		}
	}
	fill(relabeling{}, 0, 0)
	return orders
}

// turning returns those relabelings that can turn one code into another, each extended to do so.
func turning(space *tally.Space, relabelings []relabeling, from, to tally.Code) []relabeling {
	var kept []relabeling
	for _, r := range relabelings {
		if r.extend(space, from, to) {
			kept = append(kept, r)
		}
	}
	return kept
}

func (r *relabeling) extend(space *tally.Space, from, to tally.Code) bool {
	for peg := range space.Pegs {
		color, name := space.Color(from, int(r.pegs[peg])), space.Color(to, peg)
		if r.named&(1<<color) == 0 && r.taken&(1<<name) == 0 {
			r.name(color, name)
		}
		if r.named&(1<<color) == 0 || int(r.colors[color]) != name {
			return false
		}
	}
	return true
}

func (r *relabeling) name(color, name int) {
	r.colors[color] = uint8(name)
	r.named |= 1 << color
	r.taken |= 1 << name
}

// apply relabels a code. A color that has no new name yet takes the lowest one left.
func (r *relabeling) apply(space *tally.Space, code tally.Code) tally.Code {
	var image tally.Code
	for peg := range space.Pegs {
		color := space.Color(code, int(r.pegs[peg]))
		if r.named&(1<<color) == 0 {
			r.name(color, lowest(^r.taken))
		}
		image = image.Append(int(r.colors[color]))
	}
	return image
}
