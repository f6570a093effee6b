package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// interval is an estimate with its 95% confidence interval.
type interval struct{ value, low, high float64 }

func (i interval) String() string { return fmt.Sprintf("%.3f (%.3f to %.3f)", i.value, i.low, i.high) }

// meanOf resamples the values, which assumes nothing of their spread: regrets crowd against 0. It is
// seeded, so the same games give the same interval.
func meanOf(values []float64) interval {
	const resamples = 4000
	random, n := rand.New(rand.NewPCG(1, 2)), float64(len(values))
	var mean float64
	means := make([]float64, resamples)
	for _, value := range values {
		mean += value / n
		for i := range means {
			means[i] += values[random.IntN(len(values))] / n
		}
	}
	slices.Sort(means)
	return interval{mean, means[resamples*25/1000], means[resamples*975/1000]}
}

// shareOf gives Wilson's interval, which stays honest for an agent that never wins, or always does.
func shareOf(hits, tries int) interval {
	const z = 1.959964
	n := float64(tries)
	share := float64(hits) / n
	centre, reach := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return interval{share, max((centre-reach)/(1+z*z/n), 0), (centre + reach) / (1 + z*z/n)}
}
