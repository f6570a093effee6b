// Site is a news page with Parlor's daily puzzles in it. docs/sites.md walks through it.
package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"html/template"
	"io"
	"log"
	"net/http"
	"os"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

//go:embed page.html
var page string

func main() {
	webhook, err := standardwebhooks.NewWebhook(os.Getenv("WEBHOOK_SECRET"))
	if err != nil || os.Getenv("WEBHOOK_SECRET") == "" || os.Getenv("PARLOR_TOKEN") == "" {
		log.Fatal("set PARLOR_TOKEN and WEBHOOK_SECRET, as docs/sites.md shows")
	}
	front := template.Must(template.New("page").Parse(page))
	http.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		_ = front.Execute(w, map[string]string{"Origin": os.Getenv("GAMES_ORIGIN"), "Game": cmp.Or(r.FormValue("game"), "sudoku")})
	})
	http.HandleFunc("GET /parlor-token", giveToken)
	http.HandleFunc("POST /parlor-results", func(w http.ResponseWriter, r *http.Request) {
		var message struct{ Data json.RawMessage }
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
		if err != nil || webhook.Verify(body, r.Header) != nil || json.Unmarshal(body, &message) != nil {
			http.Error(w, "this is not from Parlor", http.StatusUnauthorized)
			return
		}
		log.Printf("result %s: %s", r.Header.Get("Webhook-Id"), message.Data) // a repeat has the same id
	})
	log.Fatal(http.ListenAndServe(cmp.Or(os.Getenv("SITE_ADDRESS"), "127.0.0.1:8081"), nil))
}

// giveToken vouches for a signed-in reader. The cookie stands in for your own sessions: anyone can forge it.
func giveToken(w http.ResponseWriter, r *http.Request) {
	reader, err := r.Cookie("reader")
	if err != nil {
		w.WriteHeader(http.StatusNoContent) // a visitor plays as a guest
		return
	}
	fields, _ := json.Marshal(map[string]any{"displayName": reader.Value, "scopes": []string{"play"}, "ttl": "120s"})
	address := cmp.Or(os.Getenv("PARLOR_URL"), "http://127.0.0.1:3000/games") + "/v1/players:createToken"
	request, _ := http.NewRequestWithContext(r.Context(), http.MethodPost, address, bytes.NewReader(fields))
	request.Header.Set("Authorization", "Bearer "+os.Getenv("PARLOR_TOKEN"))
	request.Header.Set("Parlor-Player", "reader-"+reader.Value)
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		http.Error(w, "the puzzles cannot be reached", http.StatusBadGateway)
		return
	}
	defer reply.Body.Close()
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(reply.StatusCode)
	_, _ = io.Copy(w, reply.Body)
}
