package fault

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/internal/autoplay"
)

func TestOnlyAMoveThatWasAtRiskMayBeLost(t *testing.T) {
	acknowledged := []acknowledgedMove{{autoplay.Move{1}, false}, {autoplay.Move{2}, true}, {autoplay.Move{5}, false}, {autoplay.Move{7}, false}}
	assert.True(t, keeps([]autoplay.Move{{1}, {2}, {5}, {7}}, acknowledged))
	assert.True(t, keeps([]autoplay.Move{{1}, {5}, {7}}, acknowledged))
	assert.False(t, keeps([]autoplay.Move{{1}, {2}, {7}}, acknowledged), "a replica wrote its old copy over the 5")
	assert.False(t, keeps([]autoplay.Move{{1}, {5}, {2}, {7}}, acknowledged))
	assert.False(t, keeps([]autoplay.Move{{1}, {5}, {7}, {7}}, acknowledged))
}
