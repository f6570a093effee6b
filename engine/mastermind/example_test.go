package mastermind_test

import (
	"context"
	"fmt"
	"log"

	"github.com/parlor/parlor/engine/mastermind"
)

func ExampleGame_Guess() {
	game, _ := mastermind.NewGame(mastermind.Settings{}, []int{1, 2, 3, 4})
	row, _ := game.Guess([]int{1, 1, 2, 2})
	fmt.Println(row.Exact, "exact,", row.Partial, "partial")
	// Output: 1 exact, 1 partial
}

func ExampleSuggest() {
	classic := mastermind.Settings{Pegs: 4, Colors: 6}
	secret, _ := mastermind.Deal(classic, 42)
	game, _ := mastermind.NewGame(classic, secret)
	for !game.Status().Over {
		suggestion, _ := mastermind.Suggest(context.Background(), classic, game.Rows())
		if _, err := game.Guess(suggestion.Guess); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("cracked:", game.Status().Winner == 0, "within six:", len(game.Rows()) <= 6)
	// Output: cracked: true within six: true
}

func ExampleGradeMove() {
	rows := []mastermind.Row{{Guess: []int{0, 0, 1, 2}, Exact: 2, Partial: 1}}
	grade, _ := mastermind.GradeMove(context.Background(), mastermind.Settings{Colors: 6}, rows, []int{0, 0, 1, 2})
	fmt.Println("guesses lost by asking the same again:", grade.Regret)
	// Output: guesses lost by asking the same again: 1
}
