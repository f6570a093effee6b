package memory

import (
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/engine/memory"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/numbers"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

var cardStates = map[memory.Face]memoryv1.CardState{
	memory.FaceDown: memoryv1.CardState_CARD_STATE_HIDDEN,
	memory.FaceUp:   memoryv1.CardState_CARD_STATE_OPEN,
	memory.Removed:  memoryv1.CardState_CARD_STATE_REMOVED,
}

func (rules) View(game *match.Game[*board], viewer match.Viewer) *memoryv1.Game {
	b := game.Board
	view := &memoryv1.Game{
		Id:          game.ID,
		Version:     game.Version,
		State:       game.State(),
		Match:       viewer.Match,
		Rows:        int32(b.Rows),
		Columns:     int32(b.Columns),
		RevealDelay: durationpb.New(b.RevealDelay),
		MoveCount:   int32(b.Moves()),
		Elapsed:     durationpb.New(game.Elapsed(viewer.Now)),
	}
	revealing := game.Active() && viewer.Now.Before(b.revealEnd())
	if revealing {
		view.RevealEndTime = match.Timestamp(b.revealEnd())
	} else if game.Active() {
		view.LegalIndexes = numbers.Int32s(b.Legal())
	}
	for index, card := range b.Cards(revealing) {
		if game.Finished() {
			card.Value = b.Deck[index]
		}
		view.Cards = append(view.Cards, &memoryv1.Card{
			Value: int32(card.Value), State: cardStates[card.Face], Seat: match.OptionalSeat(card.TakenBy),
		})
	}
	for seat := range game.Seats {
		view.PairCounts = append(view.PairCounts, int32(b.Pairs(seat)))
	}
	if len(viewer.Seats) < 2 {
		view.RecentFlips = viewsOf(b.at(viewer.Now).RecentFlips(game.ViewingSeat(viewer)), flipView)
	}
	return view
}

func flipView(flip memory.Flip) *memoryv1.Flip {
	return &memoryv1.Flip{Seat: int32(flip.Seat), Index: int32(flip.Index), Value: int32(flip.Value)}
}

var lapses = map[memory.Lapse]memoryv1.Lapse{
	memory.ForgotPartner: memoryv1.Lapse_LAPSE_FORGOT_PARTNER,
	memory.LeftPair:      memoryv1.Lapse_LAPSE_LEFT_PAIR,
	memory.RepeatedCard:  memoryv1.Lapse_LAPSE_REPEATED_CARD,
}

func regretOf(pick memory.Pick, grade memory.FlipGrade) referee.Grade {
	return referee.Grade{Move: pick, Regret: grade.Regret, Best: memory.Pick(grade.Best), Exact: grade.Exact}
}

func reviewView(b *board) *memoryv1.Review {
	review := b.Review()
	view := &memoryv1.Review{
		OptimalMeanMoves: review.ExpectedMoves,
		OptimalMeanLead:  review.ExpectedLead,
	}
	for i, flip := range b.Flips() {
		view.MoveGrades = append(view.MoveGrades, match.GradeView(flip.Seat, regretOf(memory.Pick(flip.Index), review.Grades[i])))
	}
	for _, miss := range review.Misses {
		view.Misses = append(view.Misses, &memoryv1.Miss{
			Move:           int32(miss.Move),
			Seat:           int32(miss.Turn.Seat),
			FlippedIndexes: []int32{int32(miss.Turn.First.Index), int32(miss.Turn.Second.Index)},
			KnownIndexes:   numbers.Int32s(miss.Cards),
			Lapse:          lapses[miss.Lapse],
		})
	}
	return view
}
