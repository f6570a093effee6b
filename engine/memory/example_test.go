package memory_test

import (
	"fmt"
	"log"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/memory"
)

func Example() {
	game, _ := memory.NewGame(memory.Settings{Rows: 4, Columns: 4}, 42)
	regret := 0.0
	for !game.Status().Over {
		index, _ := game.BotMove(engine.Perfect, 1)
		grade, _ := game.GradeMove(index)
		regret += grade.Regret
		if _, err := game.Flip(index); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("pairs:", game.Pairs(), "regret:", regret)
	// Output: pairs: [8] regret: 0
}
