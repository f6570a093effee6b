// Connect4 generates the AVX-512 search of package solver. It follows that package's search.go,
// narrow.go, narrow_rules.go and table_narrow.go step for step, with a move in each lane, and
// takes its offsets and constant vectors from the package through go_asm.h.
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
	_ = set.Parse(os.Args[1:]) // exits on an error

	resume()

	file, _ := asm.Result() // Main reports the errors
	file.Includes = append(file.Includes, "go_asm.h")
	os.Exit(build.Main(flags.Config(), asm))
}

// field addresses a field of a struct by its name in go_asm.h, such as "frame_target".
func field(base reg.Register, name string) operand.Mem {
	return operand.Mem{Base: base, Symbol: operand.Symbol{Name: name}}
}
