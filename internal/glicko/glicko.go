// Package glicko is Mark Glickman's Glicko-2 rating system, with the settings that Lichess uses: each
// game is rated by itself, and the time since a player's last game counts as a fraction of rating periods.
package glicko

import (
	"math"
	"time"
)

const (
	minDeviation, maxDeviation = 45, 500
	provisionalDeviation       = 110
	periodsPerDay              = 0.21436
	// tau limits how quickly the volatility changes.
	tau = 0.75
	// The method works on a scale on which the start is 0, and one unit is this many points.
	start, unit = 1500, 400 / math.Ln10
)

// Rating is what is known of a player's strength.
type Rating struct {
	Rating float64
	// Deviation is the standard deviation of Rating, and Volatility how quickly the strength changes.
	Deviation, Volatility float64
}

// Newcomer is the rating of a player without a game.
var Newcomer = Rating{Rating: start, Deviation: maxDeviation, Volatility: 0.09}

// Provisional reports whether too little is known to trust the rating.
func (r Rating) Provisional() bool { return r.Deviation >= provisionalDeviation }

// Rested returns the rating as it stands after a time without games, which makes it less certain.
func (r Rating) Rested(idle time.Duration) Rating {
	r.Deviation = min(unit*widen(r.Deviation/unit, r.Volatility, periodsIn(idle)), maxDeviation)
	return r
}

// After returns the rating after a game that follows an idle time. The score is 1 for a win, 0.5 for a
// draw and 0 for a loss.
func (r Rating) After(idle time.Duration, opponent Rating, score float64) Rating {
	next := r.update(tau, periodsIn(idle), game{opponent, score})
	next.Deviation = min(max(next.Deviation, minDeviation), maxDeviation)
	return next
}

func periodsIn(idle time.Duration) float64 { return max(idle, 0).Hours() / 24 * periodsPerDay }

func widen(phi, volatility, periods float64) float64 {
	return math.Sqrt(phi*phi + periods*volatility*volatility)
}

type game struct {
	opponent Rating
	score    float64
}

// update is the method itself. On its scale mu is the rating, and phi the deviation.
func (r Rating) update(tau, periods float64, games ...game) Rating {
	mu, phi := (r.Rating-start)/unit, r.Deviation/unit
	// information is how much the games say, and surprise how far their scores were above those expected.
	var information, surprise float64
	for _, g := range games {
		theirMu, theirPhi := (g.opponent.Rating-start)/unit, g.opponent.Deviation/unit
		weight := 1 / math.Sqrt(1+3*theirPhi*theirPhi/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(mu-theirMu)))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (g.score - expected)
	}
	volatility := nextVolatility(r.Volatility, tau, phi, 1/information, surprise/information)
	widened := widen(phi, volatility, periods)
	phi = 1 / math.Sqrt(1/(widened*widened)+information)
	return Rating{Rating: start + unit*(mu+phi*phi*surprise), Deviation: unit * phi, Volatility: volatility}
}

// nextVolatility finds the likeliest volatility, given the games' variance and the improvement that they
// suggest. It bisects on x, the logarithm of the volatility's square, for the point where the likelihood is level.
func nextVolatility(volatility, tau, phi, variance, improvement float64) float64 {
	before := math.Log(volatility * volatility)
	slope := func(x float64) float64 {
		spread := phi*phi + variance + math.Exp(x)
		return math.Exp(x)*(improvement*improvement-spread)/(2*spread*spread) - (x-before)/(tau*tau)
	}
	// The first term of slope is above -1/2, and negative once e^x passes the improvement's square.
	low, high := before-tau*tau/2, max(before, math.Log(improvement*improvement))
	for high-low > 1e-9 {
		if middle := (low + high) / 2; slope(middle) > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return math.Exp(low / 2)
}
