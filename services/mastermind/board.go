package mastermind

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/match"
)

// board is a game of Mastermind as it is stored.
type board struct {
	mastermind.Game
	Unknown match.Unknown `json:",embed"`
}

func (b *board) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	type stored board // without this method, which would call itself
	if err := json.UnmarshalDecode(in, (*stored)(b)); err != nil {
		return err
	}
	return b.Validate()
}
