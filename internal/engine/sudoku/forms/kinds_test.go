package forms_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// saved is dots with its first row played.
var saved = answer[:9] + dots[9:]

// join writes a grid's cells with between between them, and blank for each blank.
func join(grid, blank, between string) string {
	cells := strings.Split(grid, "")
	for i := range cells {
		if cells[i] == "." {
			cells[i] = blank
		}
	}
	return strings.Join(cells, between)
}

// layOut writes each row by a format that takes the row's number, its letter and its cells.
func layOut(grid, format, blank, between, betweenRows string) string {
	var lines []string
	for i := range 9 {
		lines = append(lines, strings.NewReplacer("<n>", fmt.Sprint(i+1), "<i>", fmt.Sprint(i), "<a>", string(rune('A'+i)),
			"<cells>", join(grid[9*i:9*i+9], blank, between)).Replace(format))
	}
	return strings.Join(lines, betweenRows)
}

func nested(grid string) string { return "[" + layOut(grid, "[<cells>]", "0", ", ", ", ") + "]" }

// marks has a cell's pencil marks for each cell of dots.
func marks() (cells []string) {
	for cell := range len(dots) {
		digits := []byte{answer[cell], '1' + byte(cell%9), '1' + byte(cell%7)}
		if slices.Sort(digits); dots[cell] != '.' {
			digits = []byte{answer[cell]}
		}
		cells = append(cells, string(slices.Compact(digits)))
	}
	return cells
}

func inRows(cells []string, width int, between, after string) (text string) {
	for row := range slices.Chunk(cells, width) {
		text += strings.Join(row, between) + after
	}
	return text
}

func TestCommonFormsRead(t *testing.T) {
	dashed := func(grid string) string { return strings.ReplaceAll(grid, ".", "-") }
	export := func(version, format string) string {
		data := "version: " + version + "&#10;"
		for cell := range len(dots) {
			data += fmt.Sprintf(format, strings.Replace(saved[cell:cell+1], ".", "0", 1), map[bool]int{true: 1}[dots[cell] == '.'])
		}
		return `<opensudoku version="2"><folder name="Mine"><game state="1" data="` + data + `"/></folder></opensudoku>`
	}
	for name, text := range map[string]string{
		"dashes":                dashed(dots),
		"long dashes":           layOut(dots, "<cells>", "–", " ", "\n"),
		"dashes in a frame":     "+---------+\n" + layOut(dots, "|<cells>|", "-", "", "\n") + "\n+---------+",
		"dashes between rules":  "---------\n" + dashed(block(dots)) + "---------\n",
		"rule of 81":            strings.Repeat("-", 81) + "\n" + dots,
		"ruled title":           strings.Repeat("-", 40) + " Puzzle 1 " + strings.Repeat("-", 40) + "\n--- 1 ---\n" + block(dots),
		"one long ruled title":  strings.Repeat("-", 50) + "Puzzle1" + strings.Repeat("-", 50) + "\n" + block(dots),
		"numbers as titles":     "9 9\n2026\nMonday\n20261225\n" + block(dots) + "SE 7.2\n",
		"numbered columns":      "123456789\n" + block(dots),
		"numbered rows":         layOut(dots, "<n>;<cells>", "", ";", "\n"),
		"numbered both ways":    "    1 2 3 4 5 6 7 8 9\n  +------------------\n" + layOut(dots, "<n> | <cells>", ".", " ", "\n"),
		"lettered columns":      "  a b c d e f g h i\n" + layOut(dots, "<n>. <cells>", "_", " ", "\n"),
		"lettered both sides":   "  1 2 3 4 5 6 7 8 9\n" + layOut(dots, "<a> <cells> <a>", "-", " ", "\n") + "\n  1 2 3 4 5 6 7 8 9",
		"numbered both sides":   layOut(dots, "<n> | <cells> | <n>", ".", " ", "\n"),
		"YAML":                  "puzzle:\n" + layOut(dots, "  - [<cells>]", "0", ", ", "\n"),
		"list among semicolons": "initial;solved\n" + nested(dots) + ";" + answer,
		"named rows":            "c1 c2 c3 c4 c5 c6 c7 c8 c9\n" + layOut(dots, "Row <n>: <cells>", "0", " ", "\n"),
		"pandas print":          "   0  1  2  3  4  5  6  7  8\n" + strings.ReplaceAll(layOut(dots, "<i>  <cells>", "NaN", "  ", "\n"), " 6", " 6.0"),
		"pandas CSV":            ",0,1,2,3,4,5,6,7,8\n" + layOut(dots, "<i>,<cells>", "", ",", "\n"),
		"lettered sheet":        ",1,2,3,4,5,6,7,8,9\n" + layOut(dots, "<a>,<cells>", "", ",", "\n"),
		"labelled Markdown":     "|   | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n" + strings.Repeat("|---", 10) + "|\n" + layOut(dots, "| <a> | <cells> |", " ", " | ", "\n"),
		"drawn cells":           "╔═══╤═══╗\n" + layOut(dots, "║ <cells> ║", " ", " │ ", "\n╟───┼───╢\n"),
		"Python":                "grid = [" + layOut(dots, "[<cells>]", "0", ", ", ",\n        ") + "]",
		"Python on one line":    "x = " + nested(dots),
		"Python with None":      "[" + layOut(dots, "[<cells>]", "None", ", ", ",\n") + ",\n]",
		"Python with -1":        "[" + layOut(dots, "(<cells>)", "-1", ", ", ", ") + "]",
		"Python strings":        "[" + layOut(dots, "['<cells>']", "", "', '", ", ") + "]",
		"Python dict":           "{'id': 7, 'puzzle': " + nested(dots) + ", 'solution': " + nested(answer) + "}",
		"Python lines":          "puzzles = [\n    '" + dots + "',\n]",
		"printed rows":          layOut(dots, "[<cells>]", "0", ", ", "\n"),
		"NumPy":                 "[" + layOut(dots, "[<cells>]", "0", " ", "\n ") + "]",
		"NumPy floats":          "[" + layOut(dots, "[<cells>.]", "0", ". ", "\n ") + "]",
		"NumPy strings":         "[" + layOut(dots, "['<cells>']", ".", "' '", "\n ") + "]",
		"NumPy repr":            "array([" + layOut(dots, "[<cells>]", "0", ", ", ",\n       ") + "], dtype=int8)",
		"C":                     "int grid[9][9] = {" + layOut(dots, "{<cells>}", "0", ",", ", // next\n") + "};",
		"C on one line":         "int grid[9][9] = {" + layOut(dots, "{<cells>}", "0", ",", ",") + "};",
		"C without a name":      "{\n" + layOut(dots, "{<cells>}", "0", ",", ",\n") + "\n}",
		"flat C":                "int grid[81] = {\n" + layOut(dots, "<cells>", "0", ", ", ",\n") + "\n};",
		"row by row":            layOut(dots, "board[<i>] = new int[] {<cells>};", "0", ",", "\n"),
		"list beside others":    "id,initial,solved,level\n" + `1,"` + nested(dots) + `",` + answer + ",3",
		"two lists":             `"` + nested(answer) + `","` + nested(dots) + `"`,
		"list under a header":   "id,puzzle\n" + `1,"` + nested(dots) + `"`,
		"rows beside solution":  layOut(dots, "<cells>", "0", "", " ") + "," + answer,
		"162 columns":           join(dots, "", ",") + "," + join(answer, "", ","),
		"solutions as grid":     "grid,start\n" + answer + "," + dots,
		"link":                  "https://example.com/play/?s=" + zeros + "&d=3",
		"link with a fragment":  "Try https://example.com/a/long/way/down/to/the/solver/page.html#" + dots,
		"link with a path":      "[today](https://example.com/p/" + zeros + ")",
		"HoDoKu":                ":0100:3:+9+3+7" + dots[3:] + ":" + strings.Repeat("314 ", 27) + ":512::",
		"export 1":              export("1", "%s|1,2,|%d|"),
		"export 2":              export("2", "%s|0||%d|"),
		"export 4":              export("4", "%s|5|0|%d|"),
		"solution below":        dots + "\n" + answer,
		"solution drawn below":  block(dots) + "\n" + block(answer),
		"solution drawn above":  block(answer) + "\n" + block(dots),
		"titled lines":          "Puzzle:\n" + dots + "\nSolution:\n" + answer,
		"labelled lines":        "Puzzle: " + dots + "\nState: " + saved + "\nSolution: " + answer,
		"state":                 "[Puzzle]\n" + block(dots) + "[State]\n" + block(saved),
		"untouched state":       "[Puzzle]\n" + block(dots) + "[State]\n" + block(dots),
		"state beside":          dots + "," + saved + "," + answer,
		"state and marks":       block(dots) + "\n" + block(saved) + "\n" + inRows(marks(), 9, " ", "\n"),
		"section of marks":      "[Puzzle]\n" + block(dots) + "[PencilMarks]\n" + inRows(marks(), 9, ",", "\n"),
		"symmetry":              "# Sudoku with diagonal symmetry\n# not a killer sudoku\n" + dots,
		"symmetry column":       "puzzle,symmetry,diagonal\n" + dots + ",diagonal,false",
		"JSON two members":      `{"grid": "` + answer + `", "puzzle": "` + dots + `"}`,
		"JSON deep":             `{"a": {"b": [{"value": ` + nested(dots) + `, "done": ` + nested(answer) + `}]}, "at": [[1, 2], [3, 4]]}`,
		"JSON state first":      `{"board": "` + saved + `", "start": "` + dots + `", "end": "` + answer + `"}`,
		"JSON flags and marks":  `{"open": [` + strings.Repeat("1,", 80) + `0], "x": "` + dots + `", "candidates": ["` + strings.Join(marks(), `","`) + `"]}`,
		"JSON other lists":      `{"times": [1201, 1302, 1403, 1504], "days": ["2026-01-01", "2026-01-02"], "at": [` + strings.Repeat("[1, 2],", 7) + `[0, 3]], "p": "` + dots + `"}`,
		"JSON export":           `{"game": {"problem": "` + dots + `"}, "replay": {"create": {"problem": "` + dots + `"}}}`,
		"JSON steps":            `{"puzzle": "` + dots + `", "steps": [{"explanation": "` + strings.Repeat("so ", 20) + `"}]}`,
		"JSON pair":             `[["` + answer + `", "` + dots + `"]]`,
		"JSON tuple":            `[[1, "easy", "` + dots + `", 2.6]]`,
		"JSON drawing":          fmt.Sprintf(`{"text": %q}`, "+---+\n"+block(dots)+"+---+"),
		"JSON a cell to a line": "[\n" + join(dots, `""`, ",\n") + "\n]",
		"JSON classic rules":    `{"diagonal": false, "cages": [], "symmetry": "diagonal", "difficulty": "killer", "puzzle": "` + dots + `"}`,
	} {
		assert.Equal(t, []string{dots}, read(text), name)
	}

	for name, text := range map[string]string{
		"empty dashed row": dashed(block(dots)) + "\n" + layOut(hollow, "|<cells>|", "-", "|", "\n"),
		"named in code":    "a = [" + layOut(dots, "[<cells>]", "0", ",", ",\n") + "]\nb = [" + layOut(hollow, "[<cells>]", "0", ",", ",\n") + "]",
		"solutions first":  block(answer) + "\n" + block(dots) + "\n" + block(hollow),
		"solutions last":   block(dots) + "\n" + block(hollow) + "\nSolutions\n" + block(answer),
		"JSON by name":     `{"easy": "` + dots + `", "hard": ` + nested(hollow) + `}`,
		"JSON columns":     `{"puzzles": ["` + dots + `", "` + hollow + `"], "solutions": ["` + answer + `", "` + answer + `"]}`,
	} {
		assert.Equal(t, []string{dots, hollow}, read(text), name)
	}
	assert.Equal(t, []string{dots, saved}, read(dots+"\n"+saved), "a list may have one puzzle with more givens than another")
	for _, text := range []string{answer, block(answer), "1," + answer, "grid = " + nested(answer), `{"puzzle": "` + answer + `"}`} {
		assert.Equal(t, []string{answer}, read(text), "a filled grid on its own is a puzzle")
	}
}

func TestTheRestIsRefusedOnceByName(t *testing.T) {
	const (
		pencil, packed = "these are pencil marks", "this looks like a packed"
		solution       = "this looks like a solution"
		rule           = "this declares another rule, "
		lettered       = "1.3..6.8..B.D..G"
	)
	var placed []string
	for _, cell := range marks() {
		placed = append(placed, strings.Map(func(digit rune) rune {
			return map[bool]rune{true: digit, false: '.'}[strings.ContainsRune(cell, digit)]
		}, "123456789"))
	}
	numbers := strings.Fields(strings.Repeat("1 0 16 0 12 0 0 3 ", 32))
	for name, c := range map[string]struct{ text, want string }{
		"marks":                {inRows(marks(), 9, "  ", "\n"), "1: " + pencil},
		"marks on a line":      {strings.Join(marks(), " "), "1: " + pencil},
		"marks in places":      {strings.Repeat(strings.Join(placed, "")+"\n", 300), "1: " + pencil},
		"marks in nine lines":  {inRows(placed, 9, " ", "\n"), "1: " + pencil},
		"marks in 81 lines":    {inRows(placed, 1, "", "\n"), "1: " + pencil},
		"marks in JSON":        {`{"c": [[["` + strings.TrimSuffix(inRows(marks(), 9, `"],["`, `"]],[["`), `,[["`) + `]}`, "1: " + pencil},
		"4":                    {"1...\n..2.\n.3..\n...4\n", "1: this is a 4 × 4 grid"},
		"4 in a sheet":         {"1,,,\n,,2,\n,3,,\n,,,4\n", "1: this is a 4 × 4 grid"},
		"4 on lines":           {strings.Repeat("1.....2..3.....4\n", 500), "1: this is a 4 × 4 grid"},
		"4 with solutions":     {strings.Repeat("0000200040010003;3412213443211243\n", 20), "1: this is a 4 × 4 grid"},
		"4 in JSON":            {`{"v": [[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]}`, "1: this is a 4 × 4 grid"},
		"6":                    {strings.Repeat("1 . . | . 5 .\n. 6 . | 2 . .\n------+------\n", 3), "1: this is a 6 × 6 grid"},
		"16":                   {strings.Repeat(strings.Repeat(lettered+"\n", 4)+"\n", 40), "1: this is a 16 × 16 grid"},
		"16 on lines":          {strings.Repeat(strings.Repeat(lettered, 16)+"\n", 200), "1: this is a 16 × 16 grid"},
		"16 in numbers":        {inRows(numbers, 16, " ", "\n"), "1: this is a 16 × 16 grid"},
		"16 in a sheet":        {inRows(numbers, 16, ",", "\n"), "1: this is a 16 × 16 grid"},
		"16 in numbers, flat":  {strings.Join(numbers, ","), "1: this is a 16 × 16 grid"},
		"16 in JSON":           {`{"v": [[` + strings.TrimSuffix(inRows(numbers, 16, ",", "],["), ",[") + `]}`, "1: this is a 16 × 16 grid"},
		"25":                   {strings.Repeat(lettered+"..H.K.P..\n", 25), "1: this is a 25 × 25 grid"},
		"run lengths":          {strings.Repeat("3x3:c6a8_1c4c5c5b4_9b6b1_9f4a5_9e2k8a6a9_4\n", 300), "1: " + packed},
		"base 64":              {"N4IgzglgXgpiBcBOANCA5gJwgEwQbT2AF9ljSSzKLryBdZQmq8l54x1p7rjtn/nQaCR3PgIm9hk0UM6zR4rssX", "1: " + packed},
		"packed in JSON":       {`{"puzzle": "c6a8_1c4c5c5b4_9b6b1_9f4a5_9e2k8a6a9_4"}`, "1: " + packed},
		"question marks":       {strings.Repeat(strings.ReplaceAll(dots, ".", "?")+"\n", 100), "1: '?' is neither"},
		"rows of hashes":       {strings.ReplaceAll(block(dots), ".", "#"), "1: '#' after 0 cells is neither"},
		"a cell to a line":     {join(dots, "0", "\n"), "1: these lines hold no puzzle"},
		"a book":               {strings.Repeat("It was a dark and stormy night.\n", 1000), "1: these lines hold no puzzle"},
		"objects for cells":    {`{"board": [` + strings.Repeat(`{"v": 1},`, 80) + `{}]}`, "1: the object has no"},
		"rule in a title":      {"Sudoku X\n" + block(dots), "1: " + rule + `"sudoku x"`},
		"rule in a comment":    {"# variant: anti-knight\n" + dots + "\n" + dots, "1: " + rule + `"anti knight"`},
		"rule in a field":      {dots + " killer", "1: " + rule + `"killer"`},
		"rule in a column":     {"puzzle,variant\n" + dots + ",Jigsaw", "2: " + rule + `"jigsaw"`},
		"rule in a link":       {"https://example.com/SudokuX.aspx?bd=" + zeros, "1: " + rule + `"sudokux"`},
		"rule as a flag":       {`{"puzzle": "` + dots + `", "solved": "` + answer + `", "diagonal": true}`, "1: " + rule + `"diagonal"`},
		"rule as a list":       {`{"cages": [{"sum": 3}], "puzzle": "` + dots + `"}`, "1: " + rule + `"cage"`},
		"rule as a kind":       {`{"kind": ["http://ipuz.org/sudoku/hypersudoku#1"], "puzzle": "` + dots + `"}`, "1: " + rule + `"hypersudoku"`},
		"rule as regions":      {`{"puzzle": "` + dots + `", "regions": ` + nested("111122333111222333112222333"+strings.Repeat("444555666", 3)+strings.Repeat("777888999", 3)) + `}`, "1: " + rule + `"irregular"`},
		"rule in XML":          {`<opensudoku><name>Windoku</name><game data="` + zeros + `"/></opensudoku>`, "1: " + rule + `"windoku"`},
		"rounded, no header":   {"6.081E+77," + answer, "1: a spreadsheet has rounded"},
		"lost beside solution": {"n/a," + answer, "1: " + solution},
		"error by solution":    {"puzzle,solution\n#REF!," + answer, `2: the puzzles' column holds "#REF!"`},
		"empty by solution":    {"," + answer, "1: " + solution},
		"cut by solution":      {zeros[:30] + "," + answer, "1: " + solution},
		"solution and mask":    {`{"grid": "` + answer + `", "shown": [` + strings.Repeat("true,", 80) + `false]}`, "1: " + solution},
		"solution and flags":   {`{"grid": "` + answer + `", "shown": [` + strings.Repeat("1,", 80) + `0]}`, "1: " + solution},
		"id and 80 cells":      {`1,"[` + join(dots[1:], "0", ", ") + `]"`, "1: the puzzle has 80 cells"},
		"header and 8 rows":    {"123456789\n" + block(dots)[10:], "1: the grid has 8 rows"},
		"border and 8 rows":    {"---------\n" + block(dots)[10:], "2: the grid has 8 rows"},
	} {
		if got := read(c.text); assert.Len(t, got, 1, "%s: %.300q", name, got[:min(len(got), 3)]) {
			assert.True(t, strings.HasPrefix(got[0], c.want), "%s: got %q, want %q", name, got[0], c.want)
		}
	}
}

func TestAFirstJSONRecordWithoutItsPuzzleIsReported(t *testing.T) {
	assert.Equal(t, []string{"1: the puzzle has 0 cells, not 81", dots}, read(`{"data": [{"puzzle": null}, {"puzzle": "`+dots+`"}]}`))
	assert.Len(t, read(`{"data": [{"solution": "`+answer+`"}, {"puzzle": "`+dots+`"}]}`), 2)
	assert.Equal(t, []string{"1: the puzzle has 30 cells, not 81", dots}, read(`["`+zeros[:30]+`", "`+dots+`"]`))
}

func TestWhatLooksLikeCellsIsNoTitle(t *testing.T) {
	for name, unread := range map[string]string{
		"question marks": strings.ReplaceAll(block(hollow), ".", "?"),
		"letters":        strings.ReplaceAll(block(hollow), ".", "o"),
		"spaces":         strings.ReplaceAll(layOut(hollow, "|<cells>|", ".", " ", "\n"), ".", " ") + "\n",
		"small grid":     "1...\n..2.\n.3..\n...4\n",
		"large grid":     strings.Repeat("ABC.EFGHIJ.LMNOP\n", 16),
		"a third":        join(hollow[:27], "0", " ") + "\n",
		"a lone row":     "0030006001\n",
	} {
		got := read(block(dots) + "\n" + unread + "\n" + block(dots))
		if assert.Greater(t, len(got), 2, name) {
			assert.Equal(t, []string{dots, dots}, []string{got[0], got[len(got)-1]}, name)
			assert.True(t, strings.HasPrefix(got[1], "11: "), "%s: %s", name, got[1])
		}
	}
}
