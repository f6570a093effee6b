package memory

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
)

// longestRecall returns the most flips for which a forgetful level keeps a card in mind. It grows
// with the grid, so that the levels stay apart on small grids and large ones.
func longestRecall(level engine.Level, cards int) int {
	switch level {
	case engine.Hard:
		return 3 * cards
	case engine.Medium:
		return cards
	case engine.Classic:
		return cards / 2
	default:
		return cards / 4
	}
}

// Choose returns a bot's next flip in a game that is not over. The same arguments give the same
// flip. Pass one seed for the whole game: it decides when each card is forgotten, and a card
// then stays forgotten until it is flipped again. The levels below Perfect differ only in how soon
// they forget.
func Choose(shown Shown, level engine.Level, seed chance.Seed) int {
	random := seed.Derive("memory flip", int64(shown.flips)).Rand()
	if level == engine.Perfect {
		return shown.choose(shown.seats > 1, random)
	}
	recalled := shown.recalledBy(level, seed)
	return recalled.choose(false, random)
}

// recalledBy returns what the seat to move still knows. To it, a forgotten card is an unseen one.
func (s *Shown) recalledBy(level engine.Level, seed chance.Seed) Shown {
	mind := seed.Derive("memory seat", int64(s.toMove))
	longest := longestRecall(level, len(s.cards))

	recalled := *s
	recalled.cards = slices.Clone(s.cards)
	for index, card := range s.cards {
		if card.seen() && s.faceDown(index) && s.flips-card.lastSeen > recallSpan(mind, card.lastSeen, longest) {
			recalled.cards[index].value = 0
		}
	}
	return recalled
}

// recallSpan returns for how many further flips, from 0 to longest, one flip is remembered.
func recallSpan(mind chance.Seed, flip, longest int) int {
	draw := mind.Derive("recall", int64(flip))
	return int(binary.BigEndian.Uint16(draw[:])) % (longest + 1)
}

// choose takes a sure pair if there is one, and otherwise explores. A guarded player explores
// only where that helps it more than its opponent.
func (s *Shown) choose(guarded bool, random *rand.Rand) int {
	if sure := s.sureFlips(); sure != nil {
		return sure[0]
	}
	known, unknown := s.countFaceDown()
	if guarded && known > 0 && !s.worthExploring(known) {
		return s.nthFaceDown(random.IntN(known), true)
	}
	return s.nthFaceDown(random.IntN(unknown), false)
}

// worthExploring reports whether the two-seat strategy makes the next flip a new card.
func (s *Shown) worthExploring(known int) bool {
	switch {
	case !s.hasOpen():
		return newCardsToFlip(s.pairsLeft, known) > 0
	case s.open.New:
		return newCardsToFlip(s.pairsLeft, known) > 1
	default:
		return false // the second half of a pass
	}
}

func (s *Shown) countFaceDown() (known, unknown int) {
	for index, card := range s.cards {
		switch {
		case !s.faceDown(index):
		case card.seen():
			known++
		default:
			unknown++
		}
	}
	return known, unknown
}

// nthFaceDown returns the n-th, from 0, of the face-down cards that are known, or that are not.
func (s *Shown) nthFaceDown(n int, known bool) int {
	for index, card := range s.cards {
		if !s.faceDown(index) || card.seen() != known {
			continue
		}
		if n == 0 {
			return index
		}
		n--
	}
	return noCard
}
