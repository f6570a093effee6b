package match

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/refusal"
)

type illegalBoard struct{}

func (*illegalBoard) UnmarshalJSON([]byte) error {
	return refusal.Invalid("COLUMN_FULL", "column 4 is full")
}

func TestADamagedGameIsNotBlamedOnTheCaller(t *testing.T) {
	_, err := decode[illegalBoard]("g", []byte(`{"board": {}}`))
	assert.ErrorContains(t, err, "column 4 is full")
	assert.Empty(t, refusal.Reason(err))
}
