package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"
)

// parlor is a gateway's URL, and the site's token for it.
type parlor struct {
	url, token string
}

// call makes one request for a reader, and reads its JSON into reply. A reader needs no registering.
func (p parlor) call(ctx context.Context, who reader, method, path string, fields map[string]string, reply any) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	var body bytes.Buffer
	if fields != nil {
		if err := json.NewEncoder(&body).Encode(fields); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, p.url+path, &body)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+p.token)
	request.Header.Set("Parlor-Player", who.id)

	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		refusal, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s %s: %s: %s", method, path, response.Status, refusal)
	}
	return json.NewDecoder(response.Body).Decode(reply)
}
