package main

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/parlortest"
)

func TestEveryKindIsGradedAndTheSeedsRepeat(t *testing.T) {
	parlor := parlortest.Start(t, parlortest.WithFlags("--rate-limit", "50")) // fewer calls at once than a run makes
	tableAs := func(token string) string {
		var out strings.Builder
		require.NoError(t, run(t.Context(), parlor.GRPCAddress(), token, 3, &out))
		return out.String()
	}
	table := tableAs("")
	t.Log("\n" + table)
	assert.Equal(t, table, tableAs(parlor.BackendToken("evaluator")))

	games, faults := map[string]int{}, map[string]int{}
	for _, line := range strings.Split(strings.TrimSpace(table), "\n")[1:] {
		require.Regexp(t, `^\w+ +\d +(win|loss|draw) +\d+ +[1-9]\d* +\d+ +\w`, line)
		fields := strings.Fields(line)
		count, _ := strconv.Atoi(fields[5])
		games[fields[0]]++
		faults[fields[0]] += count
		if fields[0] == "sudoku" {
			assert.Equal(t, fields[2] == "win", count == 0, "with no way back, one wrong digit loses: %s", line)
		}
	}
	assert.Equal(t, map[string]int{"mastermind": 3, "memory": 3, "connect4": 3, "sudoku": 3}, games)
	for _, kind := range []string{"mastermind", "memory", "connect4"} {
		assert.Positive(t, faults[kind], "the weak %s agent is found out", kind)
	}
}
