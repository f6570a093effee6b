package connect4

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/match"
)

// board is a game of Connect 4 as it is stored.
type board struct {
	connect4.Game
	Unknown match.Unknown `json:",embed"`
}

func (b *board) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	type stored board // without this method, which would call itself
	if err := json.UnmarshalDecode(in, (*stored)(b)); err != nil {
		return err
	}
	return b.Restore()
}
