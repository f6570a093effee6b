package players

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"

	"github.com/parlor/parlor/internal/refusal"
)

const defaultPageSize = 50

var errPageToken = refusal.Invalid("INVALID_PAGE_TOKEN", "page_token must be the next_page_token of a reply to the same request")

func pageSize(asked int32) int { return int(cmp.Or(asked, defaultPageSize)) }

// writePageToken encodes where the next page starts. A token grants nothing, so it is not signed.
func writePageToken(start any) string {
	text, _ := json.Marshal(start) // a struct of strings and numbers cannot fail
	return base64.RawURLEncoding.EncodeToString(text)
}

// readPageToken fills start from a token, and leaves it alone if there is none.
func readPageToken(token string, start any) error {
	if token == "" {
		return nil
	}
	text, err := base64.RawURLEncoding.DecodeString(token)
	if err != nil || bytes.Contains(text, []byte(`\u0000`)) {
		return errPageToken
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if decoder.Decode(start) != nil {
		return errPageToken
	}
	return nil
}

// cutPage takes rows that were read with a limit of size+1. It returns the page, and the token of the
// next one if there is any, which starts at the place of its first row.
func cutPage[Row any](rows []Row, size int, placeOf func(Row) any) ([]Row, string) {
	if len(rows) <= size {
		return rows, ""
	}
	return rows[:size], writePageToken(placeOf(rows[size]))
}
