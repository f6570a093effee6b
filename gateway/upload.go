package gateway

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"time"

	"github.com/parlor/parlor/internal/budget"
	"github.com/parlor/parlor/internal/rpc"
)

const (
	// uploadBytes bounds the large bodies in flight. Each takes a few times its size to pass on.
	uploadBytes = 16 * rpc.MaxMessageBytes
	// uploadPatience lets the largest body arrive at about 3 Mbit/s while others wait.
	uploadPatience = 5 * time.Second
)

// readBody reads a request's body. A large one first waits for its part of the gateway's budget, and
// keeps it until release is called; release is never nil.
func (g *Gateway) readBody(w http.ResponseWriter, r *http.Request) (body []byte, release func(), err error) {
	release = func() {}
	if r.ContentLength == 0 {
		return nil, release, nil
	}
	if r.ContentLength > rpc.MaxMessageBytes {
		return nil, release, errTooLarge
	}
	size := int(r.ContentLength)
	if size < 0 { // the body comes in chunks
		size = rpc.MaxMessageBytes
	}
	var text bytes.Buffer
	err = readUpTo(&text, r.Body, min(size, budget.SmallRequest))
	if err == nil && text.Len() > budget.SmallRequest {
		interrupt := func() { _ = http.NewResponseController(w).SetReadDeadline(time.Now()) }
		claim, noRoom := g.uploads.Claim(r.Context(), g.limits.networkOf(r), size, interrupt)
		if noRoom != nil {
			return nil, release, noRoom
		}
		err = readUpTo(&text, r.Body, size)
		release, err = claim.Release, cmp.Or(claim.Arrived(), err)
	}
	if text.Len() > rpc.MaxMessageBytes {
		err = errTooLarge
	}
	return bytes.TrimSpace(bytes.TrimPrefix(text.Bytes(), []byte("\uFEFF"))), release, err
}

// readUpTo reads until the body ends, or text has one byte more than size.
func readUpTo(text *bytes.Buffer, body io.Reader, size int) error {
	wanted := size + 1 - text.Len()
	text.Grow(wanted + bytes.MinRead) // or ReadFrom would double it for the last read
	if _, err := text.ReadFrom(io.LimitReader(body, int64(wanted))); err != nil {
		return malformed("the body did not arrive whole")
	}
	return nil
}
