package main

import (
	"fmt"
	"html"
)

// chart draws each agent's regret and win rate as SVG bars from 0 to 1, with their intervals as lines.
func chart(summaries [2]summary) []byte {
	const left, width, panelHeight = 200, 380, 140
	x := func(value float64) float64 { return left + width*value }
	svg := []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 290" font-family="sans-serif" font-size="13">
<rect width="660" height="290" fill="white"/>`)
	for panel, title := range []string{"Regret a move (less is better)", "Win rate"} {
		top := 28 + panel*panelHeight
		svg = fmt.Appendf(svg, "\n"+`<text x="%d" y="%d" font-weight="bold">%s, with 95%% intervals</text>`, left, top, title)
		for tick := 0.0; tick <= 1; tick += 0.25 {
			svg = fmt.Appendf(svg, `<path d="M%g %dv72" stroke="#ddd"/><text x="%[1]g" y="%[3]d" text-anchor="middle" fill="#666">%g</text>`, x(tick), top+12, top+100, tick)
		}
		for side, s := range summaries {
			figure, y := [2]interval{s.regret, s.wins}[panel], top+32+32*side
			svg = fmt.Appendf(svg, "\n"+`<text x="%d" y="%d" text-anchor="end">%s</text>`, left-10, y+4, html.EscapeString(fmt.Sprintf("%s: %.22s", sides[side], s.name)))
			svg = fmt.Appendf(svg, `<path d="M%d %dH%.1f" stroke="%s" stroke-width="22"/>`, left, y, x(figure.value), [2]string{"#7eb0d5", "#ffb55a"}[side])
			svg = fmt.Appendf(svg, `<path d="M%.1f %dv10m0 -5H%.1fm0 -5v10" stroke="black" fill="none"/>`, x(figure.low), y-5, x(figure.high))
			svg = fmt.Appendf(svg, `<text x="%.1f" y="%d">%.2f</text>`, x(figure.high)+8, y+4, figure.value)
		}
	}
	return append(svg, "\n</svg>\n"...)
}
