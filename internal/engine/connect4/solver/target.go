package solver

const (
	// quickPlies is how far the first probes look for a quick win by either side. Looking that far
	// costs next to nothing, while a probe near 0 would find a slow win first, at great cost.
	quickPlies = 12
	// leastQuickScore skips those probes near the end of the game, where they save nothing.
	leastQuickScore = 4
	// deepEmpties is the most empty cells with which a probe near 0 is likely to end. With more,
	// the probes close in from outside, so that a search that is cut short has proved something.
	deepEmpties = 44
)

// chooseTarget returns the target of the next probe of a score that lies in unknown: above its
// lower end, and at most its upper end.
func chooseTarget(unknown window, empties int) int {
	quick := (empties - quickPlies) / 2
	if quick < leastQuickScore {
		quick = beyond
	}
	switch {
	case unknown.min >= quick || unknown.max <= -quick:
		return unknown.min + (unknown.max-unknown.min+1)/2
	case unknown.max >= quick:
		return quick
	case unknown.min <= -quick:
		return 1 - quick
	case empties > deepEmpties && unknown.max >= -unknown.min:
		return unknown.max
	case empties > deepEmpties:
		return unknown.min + 1
	default:
		// Most scores are near 0, and each probe on the way out from it prepares the next.
		return min(max(0, unknown.min+1), unknown.max)
	}
}
