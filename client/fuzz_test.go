package client

import (
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func FuzzTarget(f *testing.F) {
	for _, seed := range []string{"memory:50051", "[::1]:1, b:2", "http://a:1", ":1", "a:99999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, target string) {
		hosts, err := parseTarget(target)
		if err != nil {
			return
		}
		require.Len(t, hosts, 1+strings.Count(target, ","))
		for _, h := range hosts {
			_, port, err := net.SplitHostPort(h.String())
			require.NoError(t, err)
			assert.Equal(t, h.port, port)
		}
	})
}
