package sudoku

import "fmt"

// The 27 units are numbered from 0: the rows, then the columns, then the boxes.
const (
	FirstRow    = 0
	FirstColumn = 9
	FirstBox    = 18
)

// Peers lists for each cell, ascending, the other cells of its row, column and box.
var Peers = listPeers()

// Row returns a cell's row, from 0.
func Row(cell int) int { return cell / 9 }

// Column returns a cell's column, from 0.
func Column(cell int) int { return cell % 9 }

// Box returns a cell's box, from 0, row by row.
func Box(cell int) int { return cell/27*3 + cell%9/3 }

// Sees reports whether two different cells share a row, a column or a box.
func Sees(a, b int) bool {
	return a != b && (Row(a) == Row(b) || Column(a) == Column(b) || Box(a) == Box(b))
}

// Describe names a cell for programmers and players at once: "cell 10 (r2c2)".
func Describe(cell int) string {
	return fmt.Sprintf("cell %d (r%dc%d)", cell, Row(cell)+1, Column(cell)+1)
}

func listPeers() (peers [Cells][20]uint8) {
	for cell := range Cells {
		found := 0
		for other := range Cells {
			if Sees(cell, other) {
				peers[cell][found] = uint8(other)
				found++
			}
		}
	}
	return peers
}
