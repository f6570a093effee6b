package forms_test

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/engine/sudoku/forms"
)

func BenchmarkRead(b *testing.B) {
	const count = 20_000
	for _, form := range []struct{ name, head, each string }{
		{"lines", "", dots + "\n" + strings.ReplaceAll(hollow, ".", "0") + "\n"},
		{"rated", "", "00a41c77e0d3 " + zeros + "  2.6\n"},
		{"csv", "quizzes,solutions\n", zeros + "," + answer + "\n"},
		{"rows", "", "Grid 01\n" + block(zeros)},
		{"jsonl", "", `{"puzzle": "` + dots + `", "rating": 2.6, "answer": "` + answer + "\"}\n"},
	} {
		text := form.head + strings.Repeat(form.each, count)
		b.Run(form.name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				for p := range forms.Read(strings.NewReader(text)) {
					if p.Err != nil {
						b.Fatal(p.Err)
					}
				}
			}
		})
	}
}
