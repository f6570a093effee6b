package gamestore

import (
	"encoding/binary"

	"github.com/google/uuid"
)

// NewID returns an id that sorts after the older ones, so lists need no other key.
func NewID() string { return uuid.Must(uuid.NewV7()).String() }

// IsID takes only the spelling that NewID writes.
func IsID(text string) bool {
	id, err := uuid.Parse(text)
	return err == nil && id.String() == text
}

// numberOf returns the key of a game's row: the half of its id that tells the time, to 256 ns. An
// integer spares SQLite a second tree. If two replicas draw the same, one loses the race and draws again.
func numberOf(id string) int64 {
	parsed := uuid.MustParse(id)
	return int64(binary.BigEndian.Uint64(parsed[:8]))
}
