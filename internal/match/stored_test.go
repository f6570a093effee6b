package match_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/matchtest"
	"github.com/parlor/parlor/internal/refusal"
)

type illegalBoard struct{ matchtest.Board }

func (*illegalBoard) UnmarshalJSON([]byte) error {
	return refusal.Invalid("COLUMN_FULL", "column 4 is full")
}

func TestADamagedGameIsNotBlamedOnTheCaller(t *testing.T) {
	_, err := match.Decode[*illegalBoard]("g", []byte(`{"board": {}}`))
	assert.ErrorContains(t, err, "column 4 is full")
	assert.Empty(t, refusal.Reason(err))
}

func TestWellFormedJSONThatIsNoGameIsDamage(t *testing.T) {
	for _, data := range []string{
		``, `null`, `{}`, `{"id": "g", "seats": [{}]}`, `{"id": "other", "seats": [{}], "board": {}}`, `{"id": "g", "board": {}}`,
		`{"id": "g", "seats": [{}], "turn": 1, "board": {}}`, `{"id": "g", "seats": [{}], "outcome": {}, "board": {}}`,
	} {
		_, err := match.Decode[*matchtest.Board]("g", []byte(data))
		assert.ErrorIs(t, err, match.ErrDamaged, data)
	}
	_, err := match.Decode[*matchtest.Board]("g", []byte(`{"id": "g", "seats": [{}], "board": {}}`))
	assert.NoError(t, err)
}
