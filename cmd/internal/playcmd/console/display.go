package console

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// page is all that the screen shows.
type page struct {
	Frame
	notes                   []string
	mistake, question, keys string
}

// display is the terminal's side of the screen: it lays pages out, and passes keys on.
type display struct {
	pen       Pen
	keys      chan<- string
	interrupt func()

	page          page
	width, height int
}

// synonyms are what some terminals send for the keys that games know.
var synonyms = map[string]string{"ctrl+j": "enter", "ctrl+h": "backspace"}

func (d display) Init() tea.Cmd { return nil }

func (d display) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case page:
		d.page = message
	case tea.WindowSizeMsg:
		d.width, d.height = message.Width, message.Height
	case tea.KeyPressMsg:
		switch key := strings.ToLower(message.String()); key {
		case "ctrl+c":
			d.interrupt()
		case "ctrl+z":
			return d, tea.Suspend
		default:
			select {
			case d.keys <- cmp.Or(synonyms[key], key):
			default: // a key held down while the server is away
			}
		}
	}
	return d, nil
}

const margin = "  "

func (d display) View() tea.View {
	view := tea.NewView(margin + strings.Join(d.layout(), "\n"+margin))
	view.AltScreen, view.DisableBracketedPasteMode = true, true
	return view
}

// layout returns the page's lines. A short window loses first the blank ones, then the first messages.
func (d display) layout() []string {
	p, gap := d.page, []string{""}
	top := slices.Concat(gap, d.paragraph(p.Title, Style{Bold: true}), gap)
	if p.Board != "" {
		top = slices.Concat(top, strings.Split(p.Board, "\n"), gap)
	}
	top = append(top, d.paragraph(p.Status, Style{Bold: true})...)
	var messages []string
	for _, note := range p.notes {
		messages = append(messages, d.wrap(note)...)
	}
	messages = append(messages, d.paragraph(p.mistake, Style{Ink: 203})...)
	bottom := slices.Concat(d.paragraph(p.question, Style{Bold: true}), d.paragraph(p.keys, Style{Faint: true}))

	// Room is kept for two messages, so that the board does not jump when they come.
	const room = 2
	if len(top)+max(len(messages), room)+len(bottom) <= d.height {
		return slices.Concat(top, messages, make([]string, max(room-len(messages), 0)), bottom)
	}
	top = slices.DeleteFunc(top, func(line string) bool { return strings.TrimSpace(ansi.Strip(line)) == "" })
	if fit := max(d.height-len(top)-len(bottom), room); len(messages) > fit {
		messages = append([]string{"..."}, messages[len(messages)-fit+1:]...)
	}
	return slices.Concat(top, messages, bottom)
}

func (d display) wrap(text string) []string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, strings.Split(ansi.Wrap(printable(line), min(d.width, lineWidth)-len(margin), ""), "\n")...)
	}
	return lines
}

func (d display) paragraph(text string, style Style) []string {
	if text == "" {
		return nil
	}
	lines := d.wrap(text)
	for i, line := range lines {
		lines[i] = d.pen.Paint(line, style)
	}
	return lines
}
