package cli

import (
	"os"

	"golang.org/x/term"
)

// IsTerminal reports whether a command's input or output is a person's terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
