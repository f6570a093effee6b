package system_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/system"
)

func TestServeRunsEveryGameOfTheCatalog(t *testing.T) {
	var served []string
	for _, service := range system.Everything().Services {
		served = append(served, service.Name)
	}
	for _, game := range catalog.Games {
		assert.Contains(t, served, game.Name)
	}
}
