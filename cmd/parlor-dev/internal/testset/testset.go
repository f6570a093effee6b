// Package testset reads the files of positions or puzzles that benchmarks are given.
package testset

import (
	"fmt"
	"os"

	"github.com/parlor/parlor/internal/textfile"
)

// Each calls do with a file's first so many entries, or with all of them for 0. An error names its line.
func Each(name string, first int, do func(entry string) error) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	count := 0
	for line := range textfile.Entries(file) {
		if line.Err == nil {
			line.Err = do(string(line.Text))
		}
		if line.Err != nil {
			return fmt.Errorf("%s, line %d: %w", name, line.Number, line.Err)
		}
		if count++; count == first {
			break
		}
	}
	if count == 0 {
		return fmt.Errorf("%s holds no position or puzzle", name)
	}
	return nil
}
