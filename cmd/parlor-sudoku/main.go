// Parlor-sudoku runs the sudoku service as a process of its own.
package main

import (
	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/cmd/internal/servecmd"
	"github.com/parlor/parlor/internal/system"
)

func main() { cli.Main(servecmd.Service(system.Sudoku())) }
