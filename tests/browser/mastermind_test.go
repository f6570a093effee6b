package browser

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (b *tab) clickGuess(code []int) {
	b.t.Helper()
	for _, digit := range code {
		b.click(nth("#palette", digit))
	}
	b.click("#submit")
}

func (b *tab) pegs(selector string) []int {
	b.t.Helper()
	return eval[[]int](b, "$$(%q).map((peg) => Number(peg.dataset.digit))", selector+" [data-digit]")
}

// breakCode plays the first code that fits the pins on the page, until it wins. For 3 pegs of 8 colours, that
// needs at most the 10 guesses allowed.
func (b *tab) breakCode(guess func(code []int)) (guesses int) {
	b.t.Helper()
	var fitting [][]int
	for n := range 8 * 8 * 8 {
		fitting = append(fitting, []int{n / 64, n / 8 % 8, n % 8})
	}
	for code := []int{0, 1, 2}; ; code = fitting[0] {
		guess(code)
		row := nth("#rows", guesses)
		guesses++
		b.see(row + " .pins[role=img]")
		require.Equal(b.t, code, b.pegs(row))
		pins := [2]int{b.count(row + " .exact"), b.count(row + " .partial")}
		if pins[0] == len(code) {
			b.reach("result")
			return guesses
		}
		fitting = slices.DeleteFunc(fitting, func(secret []int) bool { return feedback(secret, code) != pins })
		require.NotEmpty(b.t, fitting, "no code fits the pins shown")
	}
}

func feedback(secret, guess []int) [2]int {
	var inSecret, inGuess [8]int
	exact, shared := 0, 0
	for i := range secret {
		inSecret[secret[i]]++
		inGuess[guess[i]]++
		if secret[i] == guess[i] {
			exact++
		}
	}
	for digit := range inSecret {
		shared += min(inSecret[digit], inGuess[digit])
	}
	return [2]int{exact, shared - exact}
}

func TestMastermindByMouse(t *testing.T) {
	t.Parallel()
	b := visitSeeded(t, "/play/mastermind")
	b.click("[value=easy]")
	b.start()
	assert.Equal(t, "3", b.figure("Code length"))

	b.drag(nth("#palette", 4), ".current [data-at='2']")
	b.click(nth("#palette", 1))
	assert.Equal(t, []int{1, 4}, b.pegs(".current"))
	b.drag(".current [data-at='0']", ".current [data-at='2']")
	assert.Equal(t, []int{4, 1}, b.pegs(".current"), "dragged pegs change places")
	b.click("#submit")
	b.read("#toasts", "Fill all 3 holes first.")
	b.click("#clear")
	assert.Empty(t, b.pegs(".current"))

	guesses := b.breakCode(b.clickGuess)
	b.read("#result-title", "Solved!")
	assert.Equal(t, strconv.Itoa(10-guesses), b.figure("Guesses left"))
	assert.Equal(t, b.pegs(".cracked"), b.pegs("#secret"))

	b.click("#open-review")
	b.read("#review-summary", "512 →")
	assert.Equal(t, guesses, b.count(".review-step"))
	b.click("#close-review")
	b.click("#play-again")
	b.reach("playing")
	assert.Equal(t, "10", b.figure("Guesses left"))
}

func TestMastermindByKeyboard(t *testing.T) {
	slow(t)
	b := visitSeeded(t, "/play/mastermind")
	b.tabTo("[name=preset]")
	b.press(kb.ArrowLeft)
	b.activate("#start")
	b.reach("playing")

	for _, typed := range []struct {
		keys string
		pegs []int
	}{{"bry", []int{0, 1, 2}}, {"gpw", []int{3, 4, 5}}, {"io9", []int{6, 7}}, {"108", []int{0, 7}}} {
		b.press(typed.keys)
		assert.Equal(t, typed.pegs, b.pegs(".current"), typed.keys)
		b.press(kb.Escape + kb.Delete + kb.Backspace)
		assert.Empty(t, b.pegs(".current"))
	}

	b.press("h")
	b.read("#advice", "Peg 1 of the code is")
	hinted := b.pegs("#secret")
	require.Len(t, hinted, 1)

	assert.NotRegexp(t, `\d`, b.text("#palette"), "only digits bear numbers")
	b.activate("#digits")
	assert.Equal(t, "01234567", b.text("#palette"))
	submit := []string{kb.Enter, ";"}
	b.breakCode(func(code []int) {
		b.press(fmt.Sprintf("%d%d%d%s", code[0], code[1], code[2], submit[0]))
		slices.Reverse(submit)
	})
	assert.Equal(t, "XXX", b.text(".cracked .pins"))
	assert.Regexp(t, `^X*O*-*$`, b.text("#rows .pins"))
	assert.Equal(t, hinted[0], b.pegs("#secret")[0])
	b.activate("#play-again")
	b.reach("playing")
}

func TestMastermindAgainstTheComputer(t *testing.T) {
	slow(t)
	b := visitSeeded(t, "/play/mastermind")
	b.click("[name=opponent][value=computer]")
	b.choose("mode", "MODE_CODEMAKER")
	b.choose("level", "LEVEL_PERFECT")
	b.start()
	b.read("#status", "Set a secret code")
	eval[bool](b, `(window.shown = new Set(), new MutationObserver(() => shown.add($$("#rows .pins[role=img]").length))
		.observe($("#rows"), { childList: true, subtree: true }), true)`)
	b.press("oibb;")
	b.read("#result-title", "Computer (perfect) wins")
	assert.Subset(t, eval[[]int](b, "[...shown]"), []int{1, 2, 3}, "the bot's guesses come one by one")
	assert.Equal(t, []int{7, 6, 0, 0}, b.pegs(".cracked"))

	b.click("#new-game")
	b.click("[value=flex]")
	b.choose("pegs", "8")
	b.choose("colors", "12")
	b.choose("mode", "MODE_DUEL")
	b.choose("level", "LEVEL_BEGINNER")
	b.start()
	b.press("tlskbryg;")
	b.seeCount("#rows .pins[role=img]", 2)
	assert.Equal(t, []int{8, 9, 10, 11, 0, 1, 2, 3}, b.pegs(nth("#rows", 0)))
	b.read("#status", "Your turn")
}

func TestMastermindFitsAPhoneAndTakesTouch(t *testing.T) {
	slow(t)
	b := newTab(t, server.URL())
	b.seedGames()
	perform(b, chromedp.EmulateViewport(phone.width, phone.height, chromedp.EmulateTouch))
	b.open("/play/mastermind")
	b.tap("[value=flex]")
	b.choose("pegs", "8")
	b.choose("colors", "12")
	b.choose("guesses", "30")
	b.tap("[name=duplicates]")
	b.tap("#start")
	b.reach("playing")

	b.swipe(nth("#palette", 11), ".current [data-at='7']")
	b.see(".current [data-at='7'] [data-digit='11']")
	b.tap(nth("#palette", 11))
	b.read("#toasts", "cannot be used twice")
	b.tap("#clear")
	var guess []string
	for digit := range 8 {
		guess = append(guess, nth("#palette", digit))
	}
	b.clickAll(slices.Repeat(append(guess, "#submit"), 9))
	b.press("12345678;")
	b.seeCount("#rows .pins[role=img]", 10)
	for _, selector := range []string{"#figures", "#submit", "#palette"} {
		inSight := eval[bool](b, `((element, { left, right, top, bottom } = element.getBoundingClientRect()) =>
			[top + 1, bottom - 1].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y))))($(%q))`, selector)
		assert.True(t, inSight, selector)
	}
}
