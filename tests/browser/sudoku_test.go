package browser

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/system/systemtest"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// nearlyDone lacks 1, 2 and 3 in cells 0 to 2, 9 in cell 40 and 8 in cell 80. It is as a spreadsheet copies it.
const nearlyDone = "\t\t\t4\t5\t6\t7\t8\t9\r\n4\t5\t6\t7\t8\t9\t1\t2\t3\r\n7\t8\t9\t1\t2\t3\t4\t5\t6\r\n" +
	"2\t3\t4\t5\t6\t7\t8\t9\t1\r\n5\t6\t7\t8\t\t1\t2\t3\t4\r\n8\t9\t1\t2\t3\t4\t5\t6\t7\r\n" +
	"3\t4\t5\t6\t7\t8\t9\t1\t2\r\n6\t7\t8\t9\t1\t2\t3\t4\t5\r\n9\t1\t2\t3\t4\t5\t6\t7\t\r\n"

func (b *tab) paste(text string) {
	b.t.Helper()
	b.reach("setup")
	eval[bool](b, `((clipboardData) => {
		clipboardData.setData("text", %q);
		return document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
	})(new DataTransfer())`, text)
}

func (b *tab) clickDigit(index, digit int) {
	b.t.Helper()
	b.click(nth("#grid", index))
	b.click(nth("#keypad", digit-1))
}

func (b *tab) seeCell(index int, contents string) {
	b.t.Helper()
	b.see(fmt.Sprintf("#grid > [aria-label='Row %d, column %d: %s']", index/9+1, index%9+1, contents))
}

// puzzle reads the givens off the page, and has the API solve them.
func (b *tab) puzzle() (givens, answer string) {
	b.t.Helper()
	givens = eval[string](b, `$$("#grid > *").map((cell) => (cell.matches(".given") ? cell.textContent : ".")).join("")`)
	solver := sudokuv1.NewSudokuServiceClient(systemtest.REST(b.site))
	solved, err := solver.Solve(b.t.Context(), &sudokuv1.SolveRequest{Puzzles: []string{givens}})
	require.NoError(b.t, err)
	answer = solved.GetResults()[0].GetAnswer()
	require.Len(b.t, answer, 81)
	return givens, answer
}

func TestSudokuByMouse(t *testing.T) {
	slow(t)
	b := visitSeeded(t, "/play/sudoku")
	b.click("[value=easy]")
	b.start()
	b.read("#figures", "Easy")
	givens, answer := b.puzzle()
	// The mouse enters each digit once.
	var rest []string
	entered := map[int]bool{}
	for index, given := range givens {
		switch digit := int(answer[index] - '0'); {
		case given != '.':
		case entered[digit]:
			rest = append(rest, nth("#grid", index), nth("#keypad", digit-1))
		default:
			entered[digit] = true
			b.clickDigit(index, digit)
		}
	}
	b.clickAll(rest)
	b.read("#result-title", "Solved!")

	b.click("#open-review")
	b.read("#review-summary", strconv.Itoa(strings.Count(givens, "."))+" digits entered, none of them wrong.")
	assert.Equal(t, 1, b.count("#grid .entered"))
}

func TestSudokuByKeyboard(t *testing.T) {
	t.Parallel()
	b := visit(t, "/play/sudoku")
	b.paste(nearlyDone)
	b.press(kb.Enter)
	b.reach("playing")

	b.press("p12" + kb.ArrowRight + "12p")
	b.seeCell(1, "empty, pencilled 1 2")
	b.press("2")
	b.seeCell(0, "empty, pencilled 1")
	b.press("u")
	b.seeCell(0, "empty, pencilled 1 2")
	b.press("9")
	b.seeCell(1, "9, invalid")
	b.press(kb.Backspace)
	b.seeCell(1, "empty, pencilled 1 2")
	perform(b, chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.seeCell(1, "9, invalid")

	b.reach("playing")
	b.reload()
	b.seeCell(0, "empty, pencilled 1 2")
	b.press("h")
	b.seeCell(1, "9, invalid, marked")
	b.press("u")
	b.seeCell(1, "empty, pencilled 1 2")

	b.press("1" + kb.ArrowRight + "2" + kb.ArrowRight + "3" + kb.ArrowRight + "9")
	b.seeCell(3, "4, given")
	b.arrowTo(40, 9)
	b.press("9h")
	b.seeCell(80, "empty, marked")
	assert.Equal(t, 9, b.count("#grid .marked"), "at first a hint shows only the box")
	b.activate("#more-hint")
	b.read(".hint-steps", "Last cell")
	b.press(kb.Enter)
	b.read(nth("#grid", 80)+" .marks b", "8")
	assert.Contains(t, b.text(".hint-steps"), "8")
	b.activate("#apply-hint")
	b.read("#result-title", "Solved!")
}

func TestSudokuKeepsMarksAndHintsAndCanBePaused(t *testing.T) {
	slow(t)
	b := visit(t, "/play/sudoku")
	b.paste(nearlyDone)
	b.start()

	perform(b, chromedp.KeyEvent("#"))
	b.seeCell(0, "empty, pencilled 3")
	b.press(kb.ArrowRight + "3")
	b.seeCell(0, "empty")
	b.press("2")
	b.seeCell(0, "empty, pencilled 3") // The mistyped 3 has destroyed nothing.
	b.press("uu")
	b.seeCell(1, "empty")
	b.press("rr")
	b.seeCell(1, "2, entered")

	b.click("#candidates")
	b.seeCell(40, "empty, pencilled 9")
	b.click("#candidates")

	b.press("h")
	b.click("#close-hint")
	b.press("h")
	b.see("#more-hint")
	b.reload()
	b.see("#more-hint")

	b.click("#pause")
	b.reload()
	b.reach("playing") // the hint has come back, and a paused game does not show it
	b.read("#paused", "The clock runs on")
	assert.False(t, eval[bool](b, `$("#grid .given").checkVisibility({ visibilityProperty: true })`))
	b.press("1")
	b.click("#resume")
	b.seeCell(0, "empty, pencilled 3")
	b.giveUp()
	assert.Equal(t, "1", b.text("#result [data-figure=Hints]"), "the hint was asked for four times")
}

func TestSudokuSaysWhatIsWrongWithAPastedPuzzle(t *testing.T) {
	slow(t)
	b := visit(t, "/play/sudoku")
	b.expectLog("status of 400")
	blanks := strings.Repeat(".", 81)
	b.paste(blanks)
	b.click("#start")
	b.read("#setup-error", "solution")
	assert.Equal(t, blanks, eval[string](b, `$("#pasted").value`), "the text is still there to mend")
}

func TestSudokuByTouchAndOnPaper(t *testing.T) {
	slow(t)
	b := newTab(t, server.URL())
	perform(b, chromedp.EmulateViewport(phone.width, phone.height, chromedp.EmulateTouch))
	b.open("/play/sudoku")
	b.paste(nearlyDone)
	b.tap("#start")
	b.reach("playing")
	b.tap(nth("#grid", 40))
	b.tap(nth("#keypad", 8))
	b.seeCell(40, "9, entered")
	b.tap("#erase")
	b.seeCell(40, "empty")
	b.tap("#undo")
	b.seeCell(40, "9, entered")

	eval[bool](b, `(window.print = () => (window.printed = true), true)`)
	b.tap("#print")
	await[bool](b, "window.printed")
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	assert.Equal(t, 81, eval[int](b, `$$("a, button").filter((control) => control.checkVisibility() && !control.matches(".skip")).length`),
		"only the cells are printed")
}

func TestViewerLoadsANewPuzzleAtOnceAndOnItsButton(t *testing.T) {
	slow(t)
	b := visit(t, "/")
	b.click(".tile [href='/play/sudoku/viewer']")
	b.read("#verdict", ":")
	assert.Equal(t, 1, b.count("button"))
	assert.Equal(t, "LOAD NEW", b.text("button"))

	for loads := 0; loads == 0 || b.count("#grid .invalid") == 0; loads++ {
		require.Less(t, loads, 100, "no puzzle has a mistake")
		before := b.text("#grid")
		b.click("#load-new")
		await[bool](b, `$("#grid").textContent !== %q`, before)
	}
	assert.Contains(t, b.text("#verdict"), fmt.Sprintf("Invalid: %d entr", b.count("#grid .invalid")))
	assert.Equal(t, 81, b.count("#grid td"))
	assert.Equal(t, 470, eval[int](b, `$(".viewer-grid").offsetWidth`))
}
