package forms

import "github.com/parlor/parlor/internal/engine/sudoku"

// AppendDrawing appends a grid with borders, as forums show it and Read reads it.
func AppendDrawing(text []byte, grid sudoku.Grid) []byte {
	const border = "+-------+-------+-------+\n"
	for cell, symbol := range grid.Append(nil) {
		if cell%27 == 0 {
			text = append(text, border...)
		}
		if cell%3 == 0 {
			text = append(text, "| "...)
		}
		text = append(text, symbol, ' ')
		if cell%9 == 8 {
			text = append(text, "|\n"...)
		}
	}
	return append(text, border...)
}
