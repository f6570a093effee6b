package strategy

import "fmt"

// Checkpoint is a builder's progress, in a form for JSON.
type Checkpoint struct {
	Shape string               `json:"shape"`
	Lines map[string]SavedLine `json:"lines"`
}

// SavedLine is the search below one reply to one opening.
type SavedLine struct {
	Width int    `json:"width"`
	Floor int    `json:"floor"`
	Tree  string `json:"tree"`
}

func (b *Builder) lines(yield func(string, *line) bool) {
	for _, o := range b.openings {
		for reply, l := range o.lines {
			if !yield(fmt.Sprintf("%v/%d", b.space.Unpack(o.guess), reply), l) {
				return
			}
		}
	}
}

// Checkpoint returns what Resume needs.
func (b *Builder) Checkpoint() Checkpoint {
	saved := Checkpoint{Shape: b.space.String(), Lines: map[string]SavedLine{}}
	for name, l := range b.lines {
		if l.tree != nil {
			saved.Lines[name] = SavedLine{Width: l.width, Floor: l.floor, Tree: l.tree.Format(b.space)}
		}
	}
	return saved
}

// Resume takes up the progress of an earlier builder.
func (b *Builder) Resume(saved Checkpoint) error {
	if saved.Shape != b.space.String() {
		return fmt.Errorf("the checkpoint is for %s, not %s", saved.Shape, b.space)
	}
	for name, l := range b.lines {
		was, ok := saved.Lines[name]
		if !ok {
			continue
		}
		tree, err := ParseTree(b.space, l.at.Secrets, was.Tree)
		if err != nil {
			return fmt.Errorf("line %s of the checkpoint: %w", name, err)
		}
		l.tree, l.cost = tree, tree.Play(b.space, l.at.Secrets).Guesses
		l.width, l.floor = was.Width, was.Floor
	}
	return nil
}
