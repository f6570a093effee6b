package main

import (
	"fmt"
	"io"
	"text/tabwriter"
)

// result is one game in figures. Its regret is the mean of its steps'.
type result struct {
	regret         float64
	won            bool
	steps, illegal int
}

func resultOf(steps []step) (r result) {
	for _, s := range steps {
		r.regret += s.Regret / float64(len(steps))
		r.won, r.steps = s.Verdict == "win", r.steps+1
		if s.Illegal != "" {
			r.illegal++
		}
	}
	return r
}

// summary is one agent's games. The game, and not the step, is the unit of its intervals, because the
// steps of one game are not independent.
type summary struct {
	name           string
	regret, wins   interval
	steps, illegal int
}

func summarize(name string, results []result) summary {
	s, wins := summary{name: name}, 0
	var regrets []float64
	for _, r := range results {
		regrets, s.steps, s.illegal = append(regrets, r.regret), s.steps+r.steps, s.illegal+r.illegal
		if r.won {
			wins++
		}
	}
	s.regret, s.wins = meanOf(regrets), shareOf(wins, len(results))
	return s
}

func writeTable(out io.Writer, summaries [2]summary, results [2][]result) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "agent\tregret a move (95%)\twin rate (95%)\tsteps\tillegal")
	for side, s := range summaries {
		fmt.Fprintf(table, "%s: %.40s\t%v\t%v\t%d\t%d\n", sides[side], s.name, s.regret, s.wins, s.steps, s.illegal)
	}
	// Both met the same seeds, so the differences game by game leave the luck of the deal out.
	var differences []float64
	for seed := range results[0] {
		differences = append(differences, results[0][seed].regret-results[1][seed].regret)
	}
	gap, verdict := meanOf(differences), "these games do not tell them apart"
	if gap.high < 0 {
		verdict = "a plays better"
	} else if gap.low > 0 {
		verdict = "b plays better"
	}
	fmt.Fprintf(table, "\nregret of a less b, seed by seed: %v; %s\n", gap, verdict)
	return table.Flush()
}
