package logic

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// plainStep returns the step that the ladder finds with no shortcut: nothing is settled, every place
// counts as doomed, and chains are sought from every candidate.
func plainStep(s *solver, b *board) deduction {
	s.board, s.found = *b, deduction{}
	for digit, places := range s.places {
		s.fates[digit] = digitFate{places, places}
	}
	for _, r := range ladder {
		find := r.find
		if reflect.ValueOf(find).Pointer() == reflect.ValueOf((*solver).simpleChains).Pointer() {
			find = plainChains
		}
		if find(s); s.hasFound() {
			break
		}
	}
	return s.found
}

func plainChains(s *solver) {
	s.survey()
	s.listHops()
	for i := range chainKinds {
		for cell := range s.empty.each {
			for digit := range s.candidates[cell].each {
				s.searchChains(&chainKinds[i], is(cell, digit))
			}
		}
	}
}

func TestShortcutsChangeNoStep(t *testing.T) {
	random, plain := rand.New(rand.NewPCG(6, 6)), &solver{narrate: true, chains: new(chainSearch)}
	for _, known := range KnownPuzzles(t) {
		if testing.Short() && known.Rating > 75 {
			continue
		}
		puzzle := known.Puzzle.Shuffled(random)
		s := newNarrator(&puzzle)
		for before := s.board; s.step(ladder); before = s.board {
			if want := plainStep(plain, &before); want != s.found {
				require.Equal(t, want.describe(), s.found.describe(), puzzle)
			}
		}
		s.release()
	}
	assert.NotEmpty(t, plain.chains.hops)
	assert.Empty(t, plain.chains.sieve.placements, "the plain search has used the sieve")
}

// placesOfTemplates returns the union of all templates within some places, found row by row.
func placesOfTemplates(open, chosen cells, r int) (union cells) {
	if r == 9 {
		return chosen
	}
	for cell := range open.and(houseCells[9*row+r]).each {
		union = union.or(placesOfTemplates(open.without(peers[cell]), chosen.or(only(cell)), r+1))
	}
	return union
}

func TestDoomedPlacesAreThoseOfNoTemplate(t *testing.T) {
	random, withDoomed := rand.New(rand.NewPCG(7, 7)), 0
	for range 500 {
		var places cells
		for r, c := range [...]int{0, 3, 6, 1, 4, 7, 2, 5, 8} {
			places = places.or(only(9*r + c))
		}
		for range random.IntN(50) {
			places = places.or(only(random.IntN(81)))
		}
		want := places.without(placesOfTemplates(places, cells{}, 0))
		require.Equal(t, want, doomedAmong(places))
		if !want.none() {
			withDoomed++
		}
	}
	assert.Greater(t, withDoomed, 100)
}

func TestTheLogHasRoomForEveryRung(t *testing.T) {
	assert.LessOrEqual(t, len(ladder), maxRungs)
}
