// Parlor-gateway runs the REST gateway and the web client as a process of their own.
package main

import (
	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/cmd/internal/servecmd"
)

func main() { cli.Main(servecmd.Gateway()) }
