package memory

// Lapse is the way in which a perfect memory would have done better than a turn that missed.
type Lapse int

const (
	// ForgotPartner is a miss although the first card's partner had been seen.
	ForgotPartner Lapse = iota + 1
	// LeftPair is a miss while both cards of a pair had been seen, which hands that pair to the
	// opponent. A lone player can take it later at no cost, so this needs two seats.
	LeftPair
	// RepeatedCard is a miss that spent a flip on a card already seen. Against an opponent that
	// can be the best play, so this needs one seat.
	RepeatedCard
)

// Miss is a turn that a perfect memory would have avoided.
type Miss struct {
	// Move counts the turns of all seats, from 1.
	Move  int
	Turn  Turn
	Lapse Lapse
	// Cards are those to have remembered: the partner, the pair, or the repeated cards.
	Cards []int
}

// SeatReview sums up one seat's play.
type SeatReview struct {
	Moves           int
	Pairs           int
	AvoidableMisses int
}

// Review grades a game. Each turn is judged only by what had been shown before it.
type Review struct {
	// Grades has one grade for each flip, in order.
	Grades []FlipGrade
	Misses []Miss
	Seats  []SeatReview
	Moves  int
	// ExpectedMoves is a perfect lone player's mean on a full grid of this size. Luck can beat it.
	ExpectedMoves float64
	// ExpectedLead is seat 0's mean lead in pairs between perfect players, and 0 with one seat.
	ExpectedLead float64
}

// Review grades the flips so far. It tells where cards lie, so it is for games that have ended.
func (g *Game) Review() Review {
	pairs := len(g.deck) / 2
	review := Review{Seats: make([]SeatReview, g.Seats()), Moves: g.Moves(), ExpectedMoves: ExpectedMoves(pairs)}
	if g.Seats() > 1 {
		review.ExpectedLead = ExpectedLead(pairs)
	}

	replay := newGame(g.deck, g.Seats())
	grade := func(flip Flip) {
		review.Grades = append(review.Grades, replay.gradeFlip(flip.Index))
		replay.apply(flip.Index)
	}
	for n := range g.Moves() {
		turn := g.turn(n)
		knownPair := replay.shown.sureFlips()
		grade(turn.First)
		knownPartner := replay.shown.sureFlips()
		grade(turn.Second)

		seat := &review.Seats[turn.Seat]
		seat.Moves++
		if turn.Matched() {
			seat.Pairs++
		} else if lapse, cards := g.judgeMiss(turn, knownPair, knownPartner); cards != nil {
			seat.AvoidableMisses++
			review.Misses = append(review.Misses, Miss{Move: n + 1, Turn: turn, Lapse: lapse, Cards: cards})
		}
	}
	if open, ok := g.Open(); ok {
		grade(open)
	}
	return review
}

// judgeMiss returns the lapse and the cards to have remembered, or no cards if luck was to blame.
func (g *Game) judgeMiss(turn Turn, knownPair, knownPartner []int) (Lapse, []int) {
	if knownPartner != nil {
		return ForgotPartner, knownPartner
	}
	if g.Seats() > 1 {
		return LeftPair, knownPair
	}
	var repeated []int
	for _, flip := range []Flip{turn.First, turn.Second} {
		if !flip.New {
			repeated = append(repeated, flip.Index)
		}
	}
	return RepeatedCard, repeated
}
