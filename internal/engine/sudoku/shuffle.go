package sudoku

import "math/rand/v2"

// Shuffled returns the same puzzle in a random disguise: digits relabelled, bands, stacks and the
// lines within them reordered, and perhaps transposed. The number of solutions is unchanged.
func (g Grid) Shuffled(random *rand.Rand) Grid {
	labels := random.Perm(9)
	rows, columns := shuffledLines(random), shuffledLines(random)
	transpose := random.IntN(2) == 1

	var shuffled Grid
	for cell, digit := range g {
		if digit == 0 {
			continue
		}
		row, column := rows[Row(cell)], columns[Column(cell)]
		if transpose {
			row, column = column, row
		}
		shuffled[row*9+column] = uint8(labels[digit-1] + 1)
	}
	return shuffled
}

// shuffledLines returns an order of nine lines that keeps each group of three together.
func shuffledLines(random *rand.Rand) []int {
	lines := make([]int, 0, 9)
	for _, group := range random.Perm(3) {
		for _, line := range random.Perm(3) {
			lines = append(lines, group*3+line)
		}
	}
	return lines
}
