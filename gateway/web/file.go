package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

// A file is one reply's body, compressed once for all the browsers that ask for it.
type file struct {
	contentType string
	etag        string
	plain       []byte
	gzipped     func() []byte
}

func newFile(contentType string, body []byte) *file {
	sum := sha256.Sum256(body)
	return &file{
		contentType: contentType,
		etag:        fmt.Sprintf(`W/"%x"`, sum[:8]), // Weak, because both encodings share it.
		plain:       body,
		gzipped:     sync.OnceValue(func() []byte { return compress(body) }),
	}
}

func compress(body []byte) []byte {
	// Neither a valid level nor a write to memory can fail.
	var out bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	_, _ = writer.Write(body)
	_ = writer.Close()
	return out.Bytes()
}

// serve sends the file, unless the browser already has it.
func (f *file) serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("ETag", f.etag)
	if strings.Contains(r.Header.Get("If-None-Match"), f.etag) {
		w.Header().Add("Vary", "Accept-Encoding")
		w.WriteHeader(http.StatusNotModified)
		return
	}
	f.send(w, r, http.StatusOK)
}

func (f *file) send(w http.ResponseWriter, r *http.Request, status int) {
	header := w.Header()
	body := f.plain
	if acceptsGzip(r.Header.Get("Accept-Encoding")) {
		body = f.gzipped()
		header.Set("Content-Encoding", "gzip")
	}
	header.Add("Vary", "Accept-Encoding")
	header.Set("Content-Type", f.contentType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // The only failure is a browser that has left.
}

func acceptsGzip(acceptEncoding string) bool {
	for choice := range strings.SplitSeq(acceptEncoding, ",") {
		coding, parameter, _ := strings.Cut(choice, ";")
		if strings.EqualFold(strings.TrimSpace(coding), "gzip") {
			weight, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(parameter), "q="), 64)
			return err != nil || weight > 0
		}
	}
	return false
}
