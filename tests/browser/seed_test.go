package browser

import "testing"

// seedGames makes the tab's codes, cards, puzzles and bots the same in every run. The client has no control for a seed,
// so one is added to its requests. A rated game or a daily puzzle would be refused, and a seeded one sets no records.
func (b *tab) seedGames() {
	b.t.Helper()
	b.onEveryPage(`{
		const real = fetch;
		window.fetch = (url, request) => {
			const creates = request?.method === "POST" && url.endsWith("/games");
			return real(url, creates ? { ...request, body: JSON.stringify({ ...JSON.parse(request.body), seed: 1 }) } : request);
		};
	}`)
}

// visitSeeded is visit for a test whose course depends on what is dealt.
func visitSeeded(t *testing.T, path string) *tab {
	t.Helper()
	b := newTab(t, server.URL())
	b.seedGames()
	b.open(path)
	return b
}
