package console

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Color is one of a terminal's 256 colours. Zero is its default.
type Color uint8

// Style is a look for text. Nothing may be told by a style alone.
type Style struct {
	Ink, Paper  Color
	Bold, Faint bool
}

// Pen knows what the console can show.
type Pen struct {
	// Screen says that there is a cursor to draw, and that each frame replaces the last.
	Screen bool
	Color  bool
}

// Paint returns the text with as much of the style as the console takes.
func (p Pen) Paint(text string, style Style) string {
	var look ansi.Style
	if p.Screen && style.Bold {
		look = look.Bold()
	}
	if p.Screen && style.Faint {
		look = look.Faint()
	}
	if p.Color && style.Ink != 0 {
		look = look.ForegroundColor(ansi.IndexedColor(style.Ink))
	}
	if p.Color && style.Paper != 0 {
		look = look.BackgroundColor(ansi.IndexedColor(style.Paper))
	}
	if len(look) == 0 {
		return text
	}
	return look.Styled(text)
}

// printable keeps text from a file or a server from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			return ' '
		}
		return r
	}, text)
}
