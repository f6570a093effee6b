package logic

import (
	"fmt"
	"strings"
)

// A single is explained by the digits on the grid that cause it, which a player can look up.

// blockers picks a few of the cells that hold a digit, which see as much of a set as all of them do.
func (b *board) blockers(digit int, set cells) (chosen cells) {
	for {
		best, most := 0, 0
		for cell := range b.filled[digit].each {
			if seen := set.and(peers[cell]).count(); seen > most {
				best, most = cell, seen
			}
		}
		if most == 0 {
			return chosen
		}
		chosen, set = chosen.or(only(best)), set.without(peers[best])
	}
}

func (b *board) hiddenSingleReason(h house, cell, digit int, blockers cells) string {
	unseen := houseCells[h].and(b.empty).without(only(cell))
	for blocker := range blockers.each {
		unseen = unseen.without(peers[blocker])
	}
	var causes []string
	switch blockers.count() {
	case 0:
	case 1:
		causes = append(causes, fmt.Sprintf("the %d in %s", digit+1, blockers.list("and")))
	default:
		causes = append(causes, fmt.Sprintf("the %ds in %s", digit+1, blockers.list("and")))
	}
	if !unseen.none() {
		causes = append(causes, "earlier steps")
	}
	verb := "rule"
	if blockers.count() == 1 && unseen.none() {
		verb = "rules"
	}
	return fmt.Sprintf("%s needs its %d, and %s %s out all but one of the empty cells there", h, digit+1, join(causes, "and"), verb)
}

func (b *board) nakedSingleReason(cell int) string {
	var seen []string
	others := allNine &^ b.candidates[cell]
	for _, kind := range [...]int{row, column, box} {
		var here mask
		for digit := range others.each {
			if b.filled[digit].meets(houseCells[housesOf[cell][kind]]) {
				here |= bit(digit)
			}
		}
		if others &^= here; here != 0 {
			seen = append(seen, fmt.Sprintf("%s in its %s", here.list("and"), kindNames[kind]))
		}
	}
	var causes []string
	if len(seen) > 0 {
		causes = append(causes, fmt.Sprintf("%s sees %s", cellName(cell), joinClauses(seen)))
	}
	if others != 0 {
		causes = append(causes, fmt.Sprintf("Earlier steps ruled out %s there", others.list("and")))
	}
	return strings.Join(append(causes, "Only one digit is left"), ". ")
}
