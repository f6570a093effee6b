package engine_test

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/connect4"
	"github.com/parlor/parlor/engine/mastermind"
	"github.com/parlor/parlor/engine/memory"
	"github.com/parlor/parlor/engine/sudoku"
)

func failure[T any](_ T, err error) error { return err }

func TestBadInputIsRefusedWithAReason(t *testing.T) {
	ctx := context.Background()
	won, _ := connect4.NewGame(0, 0, 1, 2, 1, 2, 1, 2, 1)
	filled, _ := connect4.NewGame(4, 4, 1, 1, 1, 1)
	cards, _ := memory.NewGame(memory.Settings{Rows: 2, Columns: 2}, 0)
	usual, row := mastermind.Settings{}, func(exact int, guess ...int) mastermind.Row { return mastermind.Row{Guess: guess, Exact: exact} }
	for _, c := range []struct {
		reason string
		err    error
	}{
		{"SIZE_OUT_OF_RANGE", failure(connect4.NewGame(3, -1))},
		{"COLUMN_OUT_OF_RANGE", failure(connect4.NewGame(0, 0, 0))},
		{"GAME_OVER", won.Drop(3)},
		{"GAME_OVER", failure(connect4.NewSolver(0).BotMove(ctx, won, engine.Hard, 0))},
		{"GAME_OVER", failure(connect4.NewSolver(0).GradeMove(ctx, won, 3))},
		{"COLUMN_FULL", failure(connect4.NewSolver(0).GradeMove(ctx, filled, 1))},
		{"COLUMN_OUT_OF_RANGE", failure(connect4.NewSolver(0).GradeMove(ctx, filled, 5))},
		{"PEGS_OUT_OF_RANGE", failure(mastermind.Deal(mastermind.Settings{Pegs: -1}, 0))},
		{"WRONG_CODE_LENGTH", failure(mastermind.NewGame(usual, nil))},
		{"COLOR_OUT_OF_RANGE", failure(mastermind.Suggest(ctx, usual, []mastermind.Row{row(0, 0, 0, 0, 99)}))},
		{"IMPOSSIBLE_FEEDBACK", failure(mastermind.BotMove(ctx, usual, []mastermind.Row{row(9, 0, 0, 0, 0)}, engine.Beginner, 0))},
		{"GAME_OVER", failure(mastermind.BotMove(ctx, usual, []mastermind.Row{row(4, 0, 0, 0, 0)}, engine.Hard, 0))},
		{"WRONG_CODE_LENGTH", failure(mastermind.GradeMove(ctx, usual, nil, []int{1}))},
		{"ODD_CARD_COUNT", failure(memory.NewGame(memory.Settings{Rows: 3, Columns: 3}, 0))},
		{"INVALID_SEATS", failure(memory.NewGame(memory.Settings{Seats: 3}, 0))},
		{"SIZE_OUT_OF_RANGE", failure(memory.NewGame(memory.Settings{Rows: -2}, 0))},
		{"CARD_OUT_OF_RANGE", failure(cards.GradeMove(4))},
		{"GIVENS_CONFLICT", failure(sudoku.Rate(ctx, sudoku.Grid{1, 1}))},
		{"DIGIT_OUT_OF_RANGE", failure(sudoku.Solve(sudoku.Grid{10}))},
		{"UNKNOWN_DIFFICULTY", failure(sudoku.Generate(ctx, "tricky", 0))},
		{"UNKNOWN_LEVEL", failure(engine.ParseLevel("easy"))},
		{"UNKNOWN_LEVEL", failure(cards.BotMove(0, 0))},
		{"UNKNOWN_LEVEL", failure(mastermind.BotMove(ctx, usual, nil, engine.Perfect+1, 0))},
	} {
		assert.Equal(t, c.reason, engine.Reason(c.err), c.err)
	}
	assert.ErrorContains(t, failure(cards.BotMove(0, 0)), "the levels are beginner")
	assert.ErrorContains(t, failure(sudoku.Generate(ctx, "tricky", 0)), "tricky")
	assert.Empty(t, sudoku.SolveAll(nil))
}

func TestNobodyHasWonUntilAGameIsOver(t *testing.T) {
	discs, err := connect4.NewGame(0, 0, 1, 2, 1, 2, 1, 2)
	require.NoError(t, err)
	code, err := mastermind.NewGame(mastermind.Settings{}, []int{1, 2, 3, 4})
	require.NoError(t, err)
	cards, err := memory.NewGame(memory.Settings{Rows: 2, Columns: 2}, 0)
	require.NoError(t, err)
	for name, game := range map[string]struct {
		status func() engine.Status
		move   func() error
	}{
		"connect4":   {discs.Status, func() error { return discs.Drop(1) }},
		"mastermind": {code.Status, func() error { return failure(code.Guess([]int{1, 2, 3, 4})) }},
		"memory": {cards.Status, func() error {
			index, err := cards.BotMove(engine.Perfect, 0)
			require.NoError(t, err)
			return failure(cards.Flip(index))
		}},
	} {
		require.False(t, game.status().Over, name)
		for !game.status().Over {
			assert.Equal(t, engine.Nobody, game.status().Winner, name)
			require.NoError(t, game.move(), name)
		}
		assert.Equal(t, 0, game.status().Winner, name)
	}
}

func TestTheEnginesImportNoTransportAndNoStorage(t *testing.T) {
	imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "./...").Output()
	require.NoError(t, err)
	require.Contains(t, string(imports), "internal/engine/sudoku/solver")
	for _, banned := range []string{"google.golang.org", "database/sql", "net/http", "internal/store"} {
		assert.NotContains(t, string(imports), banned)
	}
}

// A caller could not name an internal type, and changing it would break the caller unnoticed.
func TestNoPublicSignatureNamesAnInternalType(t *testing.T) {
	files, err := filepath.Glob("*/*.go")
	require.NoError(t, err)
	for _, name := range append(files, "level.go", "status.go", "../parlortest/parlortest.go") {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		internal := map[string]bool{}
		for _, spec := range file.Imports {
			internal[strings.Trim(path.Base(spec.Path.Value), "\"")] = strings.Contains(spec.Path.Value, "/internal/")
		}
		require.True(t, ast.FileExports(file))
		ast.Inspect(file, func(node ast.Node) bool {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				assert.False(t, internal[selector.X.(*ast.Ident).Name], "%s shows %s", name, selector.Sel)
			}
			_, isBody := node.(*ast.BlockStmt)
			return !isBody
		})
	}
}
