// Connect4 generates the AVX-512 or the AVX2 search of package solver. It follows that package's search.go,
// narrow.go, narrow_rules.go and table_narrow.go step for step, with a move in each lane, and
// takes its offsets and constant vectors from the package through go_asm.h.
//
// The two share the loop over frames (search.go) and the stores to the tables (table.go). Each has
// its own way to examine a node's moves, in the files that bear its name.
package main

import (
	"flag"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var asm = build.NewContext()

func main() {
	set := flag.NewFlagSet("connect4", flag.ExitOnError)
	flags := build.NewFlags(set)
	useAVX2 := set.Bool("avx2", false, "generate AVX2, not AVX-512")
	_ = set.Parse(os.Args[1:]) // exits on an error

	if isa = avx512; *useAVX2 {
		isa = avx2
	}
	resume()

	file, _ := asm.Result() // Main reports the errors
	file.Includes = append(file.Includes, "go_asm.h")
	os.Exit(build.Main(flags.Config(), asm))
}

// field addresses a field of a struct by its name in go_asm.h, such as "frame_target".
func field(base reg.Register, name string) operand.Mem {
	return operand.Mem{Base: base, Symbol: operand.Symbol{Name: name}}
}
