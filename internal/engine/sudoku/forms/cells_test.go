package forms

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

func TestEightAtATimeTakesEveryDigitAndDotAndNothingElse(t *testing.T) {
	for _, around := range []string{".", "0", "9"} {
		for cell := range sudoku.Cells - 1 {
			for char := range 256 {
				text := []byte(strings.Repeat(around, sudoku.Cells))
				text[cell] = byte(char)
				want, err := sudoku.Parse(string(text))
				var got sudoku.Grid
				if ok := digitsAndDots((*[sudoku.Cells]byte)(text), &got); ok != (err == nil) || ok && got != want {
					require.Failf(t, "misread", "%q gave %v, %v", text, got, ok)
				}
			}
		}
	}
}
