package gateway

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/budget"
	"github.com/parlor/parlor/internal/rpc"
)

func TestAStalledUploadGivesWayToOneThatWaits(t *testing.T) {
	f := start(t, Config{})
	// One address has half of this: room for one body of unknown length.
	f.gateway.uploads = budget.New(2*rpc.MaxMessageBytes, 200*time.Millisecond)
	large := `{"text":"` + strings.Repeat(".", 4*budget.SmallRequest) + `"}`

	unfinished, sender := io.Pipe()
	defer sender.Close()
	go func() { _, _ = io.WriteString(sender, large[:len(large)/2]) }()
	refused := make(chan int, 1)
	go func() {
		response, err := http.Post(f.url+"/v1/sudoku:solve", "", unfinished)
		if assert.NoError(t, err) {
			response.Body.Close()
			refused <- response.StatusCode
		}
		close(refused)
	}()
	for {
		f.do("POST /v1/sudoku:solve", large)
		select {
		case code := <-refused:
			assert.Equal(t, http.StatusTooManyRequests, code)
			assert.Equal(t, http.StatusOK, f.do("POST /v1/sudoku:solve", large).code)
			return
		default: // the stalled one had yet to claim its part
		}
	}
}
