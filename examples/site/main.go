// Site is a site's backend that offers its readers a daily Mastermind. It uses REST alone, imports
// nothing of Parlor's, and stores nothing.
//
//	POST /puzzle    today's game, and a token with which the reader's browser plays it at Parlor
//	GET  /standing  the reader's streak and rank
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"net/http"
	"os"
	"time"
)

func main() {
	address := flag.String("http", "127.0.0.1:8080", "address to listen on")
	url := flag.String("parlor", "http://127.0.0.1:3000", "URL of Parlor's gateway")
	flag.Parse()

	token := os.Getenv("PARLOR_TOKEN")
	if token == "" {
		log.Fatal("set PARLOR_TOKEN to what `parlor token site` prints")
	}
	server := &http.Server{Addr: *address, Handler: routes(parlor{*url, token}), ReadHeaderTimeout: 10 * time.Second}
	log.Print("listening on http://", *address)
	log.Fatal(server.ListenAndServe())
}

func routes(p parlor) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /puzzle", forReader(p.puzzle)) // not a GET, since the first call starts the reader's clock
	mux.Handle("GET /standing", forReader(p.standing))
	return mux
}

// reader is one of the site's own users.
type reader struct {
	id, name string
}

// whoIs stands in for your site's sessions. This one believes any cookie, so keep it on your own machine.
func whoIs(r *http.Request) (reader, bool) {
	cookie, err := r.Cookie("reader")
	if err != nil || cookie.Value == "" {
		return reader{}, false
	}
	return reader{id: "reader-" + cookie.Value, name: cookie.Value}, true
}

// forReader serves a logged-in reader the JSON of what answer returns.
func forReader[T any](answer func(context.Context, reader) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		who, known := whoIs(r)
		if !known {
			http.Error(w, "log in first: send the cookie reader=NAME", http.StatusUnauthorized)
			return
		}
		reply, err := answer(r.Context(), who)
		if err != nil {
			log.Print(err)
			http.Error(w, "the puzzles cannot be reached just now", http.StatusBadGateway)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		if err := json.NewEncoder(w).Encode(reply); err != nil {
			log.Print(err)
		}
	}
}
