// Lifecycle writes a game service's lifecycle.go: the calls that all games share. They differ only in
// the package of their messages, which Go's generics cannot stand for. go generate runs it in the
// service's folder.
package main

import (
	_ "embed"
	"log"
	"os"
	"strings"
)

//go:embed lifecycle.go.tmpl
var template string

func main() {
	source := strings.ReplaceAll(template, "GAME", os.Getenv("GOPACKAGE"))
	if err := os.WriteFile("lifecycle.go", []byte(source), 0o644); err != nil {
		log.Fatal(err)
	}
}
