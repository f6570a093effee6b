// Lifecycle writes a game service's lifecycle.go: the calls that all games share. They differ only in
// the package of their messages, which Go's generics cannot stand for. go generate runs it in the
// service's folder.
package main

import (
	_ "embed"
	"go/format"
	"log"
	"os"
	"strings"
)

//go:embed lifecycle.go.tmpl
var template string

func main() {
	// Formatting sorts the imports, whose order depends on the game's name.
	source, err := format.Source([]byte(strings.ReplaceAll(template, "GAME", os.Getenv("GOPACKAGE"))))
	if err == nil {
		err = os.WriteFile("lifecycle.go", source, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
