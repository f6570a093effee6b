// Package testset reads the files of positions or puzzles that benchmarks are given.
package testset

import (
	"fmt"
	"os"

	"github.com/parlor/parlor/cmd/internal/batch"
)

// Read returns what parse makes of a file's first so many entries, or of all of them for 0. An error names its line.
func Read[T any](name string, first int, parse func(entry string) (T, error)) (set []T, err error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for item := range batch.Lines(parse)(file) {
		if item.Err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", name, item.Line, item.Err)
		}
		if set = append(set, item.Value); len(set) == first {
			break
		}
	}
	if len(set) == 0 {
		return nil, fmt.Errorf("%s holds no position or puzzle", name)
	}
	return set, nil
}
