package logic

import (
	"fmt"
	"math"
	"strings"

	"github.com/parlor/parlor/internal/refusal"
)

// Rating is a point on the Sudoku Explainer scale, in tenths: 42 is 4.2.
type Rating uint8

const (
	// MinRating is the rating of the easiest step.
	MinRating Rating = 10
	// MaxRating is the top of the scale.
	MaxRating Rating = 120
	// beyondRating is where the techniques begin that this package lacks.
	beyondRating Rating = 90
)

// RatingOf returns the rating on the scale that is nearest to a number such as 4.2.
func RatingOf(number float64) Rating {
	return Rating(math.Round(min(max(number*10, 0), float64(MaxRating))))
}

// Float returns the rating as people write it.
func (r Rating) Float() float64 { return float64(r) / 10 }

func (r Rating) String() string { return fmt.Sprintf("%d.%d", r/10, r%10) }

// Difficulty returns the band that holds r.
func (r Rating) Difficulty() Difficulty {
	d := Easy
	for d < Diabolical && r > difficulties[d].high {
		d++
	}
	return d
}

// Difficulty is a named band of ratings.
type Difficulty uint8

// The difficulties. The zero value is none of them.
const (
	Easy Difficulty = iota + 1
	Medium
	Hard
	Expert
	Diabolical
)

// band is a named range of ratings.
type band struct {
	name      string
	low, high Rating
}

var difficulties = [...]band{
	Easy:       {"easy", MinRating, 15},
	Medium:     {"medium", 16, 25},
	Hard:       {"hard", 26, 39},
	Expert:     {"expert", 40, 61},
	Diabolical: {"diabolical", 62, MaxRating},
}

// ParseDifficulty reads a difficulty's name, in any case.
func ParseDifficulty(name string) (Difficulty, error) {
	for d := Easy; d <= Diabolical; d++ {
		if strings.EqualFold(name, d.String()) {
			return d, nil
		}
	}
	return 0, refusal.Invalid("UNKNOWN_DIFFICULTY",
		"there is no difficulty %q: choose easy, medium, hard, expert or diabolical", name)
}

func (d Difficulty) String() string { return difficulties[d].name }

// Band returns the lowest and the highest rating of the difficulty.
func (d Difficulty) Band() (low, high Rating) { return difficulties[d].low, difficulties[d].high }
