package cli

import "golang.org/x/term"

// IsTerminal reports whether a command's input or output is a person's terminal.
func IsTerminal(stream any) bool {
	f, ok := stream.(file)
	return ok && term.IsTerminal(int(f.Fd()))
}
