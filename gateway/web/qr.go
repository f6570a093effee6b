package web

import (
	"encoding/json"
	"fmt"
	"net/http"

	qr "github.com/piglig/go-qr"
)

const (
	// qrPath takes a POST, because the link that it encodes holds a secret, which must stay out of URLs and logs.
	qrPath = "/profile/qr"
	// maxQRRequestBytes has room for any host's name and a base path.
	maxQRRequestBytes = 512
)

// serveQR answers {"text": …} with the squares of a QR code, row by row and true where dark. The page draws them.
func serveQR(w http.ResponseWriter, r *http.Request) {
	var request struct{ Text string }
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxQRRequestBytes)).Decode(&request); err != nil {
		http.Error(w, fmt.Sprintf(`send {"text": …} in up to %d bytes: %v`, maxQRRequestBytes, err), http.StatusBadRequest)
		return
	}
	code, err := qr.EncodeText(request.Text, qr.Medium)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	rows := make([][]bool, code.Size())
	for y := range rows {
		for x := range code.Size() {
			rows[y] = append(rows[y], code.Module(x, y))
		}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(rows) // The only failure is a browser that has left.
}
