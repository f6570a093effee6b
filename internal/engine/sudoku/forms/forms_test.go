package forms_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/forms"
	"github.com/parlor/parlor/internal/refusal"
)

const (
	dots   = "...6.81...4...5...5..49..6..19......4.59.....2...........8.6.946782...5..9.1....."
	answer = "937628145846715932521493867719364528485972613263581479152836794678249351394157286"
	// hollow has an empty row and an empty column, which a spreadsheet does not show.
	hollow = "...6.81...4...5......49..6..19.......................3...8.6.94.782...5..9.1....."
)

var zeros = strings.ReplaceAll(dots, ".", "0")

// read returns each puzzle as its 81 characters, and each fault as "line: message".
func read(text string) (results []string) {
	for p := range forms.Read(strings.NewReader(text)) {
		if p.Err != nil {
			results = append(results, fmt.Sprintf("%d: %v", p.Line, p.Err))
		} else {
			results = append(results, p.Grid.String())
		}
	}
	return results
}

// rows writes a grid as nine lines, with between between the cells.
func rows(grid, between string) (lines []string) {
	for row := range slices.Chunk(strings.Split(grid, ""), 9) {
		lines = append(lines, strings.Join(row, between)+"\n")
	}
	return lines
}

func block(grid string) string { return strings.Join(rows(grid, ""), "") }

func sheet(grid, before, between, after string) (text string) {
	for _, row := range rows(grid, between) {
		text += before + strings.NewReplacer(".", "", "\n", after+"\n").Replace(row)
	}
	return text
}

func samples(tb testing.TB) map[string]string {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*.*")
	require.NoError(tb, err)
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(tb, err)
		texts[filepath.Base(path)] = string(text)
	}
	delete(texts, ".gitattributes")
	require.Len(tb, texts, 14)
	return texts
}

func TestEverySampleReadsAlikeHoweverItIsSaved(t *testing.T) {
	for name, text := range samples(t) {
		plain := strings.NewReplacer("\ufeff", "", "\r", "").Replace(text)
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
		require.NoError(t, err)
		for change, saved := range map[string]string{
			"as it is":        text,
			"mark and CRLF":   "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
			"CR":              strings.ReplaceAll(plain, "\n", "\r"),
			"UTF-16":          wide,
			"double spaced":   "\n" + strings.ReplaceAll(plain, "\n", "\n\n"),
			"trailing spaces": strings.ReplaceAll(plain, "\n", "  \n"),
			"no last newline": strings.TrimRight(plain, "\n"),
		} {
			assert.Equal(t, []string{dots}, read(saved), "%s, %s", name, change)
		}
		assert.Equal(t, []string{dots, dots}, read(text+"\n"+plain), "%s, twice", name)
	}
}

func TestOtherSpellingsOfOnePuzzle(t *testing.T) {
	list := strings.Join(strings.Split(zeros, ""), ", ")
	for name, text := range map[string]string{
		"underscores":          strings.ReplaceAll(dots, ".", "_"),
		"stars":                strings.ReplaceAll(dots, ".", "*"),
		"crosses":              strings.ReplaceAll(dots, ".", "x"),
		"ellipses":             strings.ReplaceAll(dots, "...", "…"),
		"id and rating":        "17: " + dots + " ED=2.6/1.2/1.2",
		"long hex id":          strings.Repeat("0a1b23c4", 8) + " " + dots,
		"comment after":        dots + "#like " + hollow[:9],
		"grid in a comment":    dots + " # like " + hollow,
		"solution first":       answer + "," + zeros,
		"rows on one line":     strings.ReplaceAll(block(dots), "\n", " "),
		"81 fields":            strings.ReplaceAll(strings.Join(strings.Split(dots, ""), ","), ".", ""),
		"81 numbers":           list,
		"Kaggle":               "quizzes,solutions\n" + zeros + "," + answer,
		"quoted CSV":           `"note","Puzzle"` + "\n" + `"a, ""b""","` + zeros + `"`,
		"title above a header": "Week 12;;\n;;\nid;puzzle;best\n1;" + dots + ";" + hollow,
		"foreign header":       "Nr;Rätsel\n1;" + dots,
		"rounded solution":     "puzzle,solution\n" + dots + ",9.37628E+80",
		"kept as text":         "puzzle,rating\n" + `="` + zeros + `",2.6`,
		"id with a hash":       "id,puzzle\n#12," + dots,
		"note over lines":      "puzzle,note,solution\n" + dots + ",\"one\n\n# two\"," + answer,
		"fenced line":          "```tsv\n" + dots + "\n```",
		"backquoted line":      "```" + dots + "```",
		"fenced JSON":          "```json\n[" + list + "]\n```\n",
		"fenced XML":           "```xml\n<opensudoku><game data='" + zeros + "'/></opensudoku>\n```\n",
		"JSON with comments":   "// Monday\n# easy\n[\n  // cells\n" + list + "]",
		"formatted numbers":    strings.NewReplacer("6", "6,00", "9", "9.00E+00").Replace(sheet(dots, "", ";", "")),
		"Euler":                "Grid 01\n" + block(zeros),
		"date as a title":      "25-12-2026\n" + block(dots),
		"sections":             "[Puzzle]\n" + block(dots),
		"forum tags":           "[code]\n" + string(forms.AppendDrawing(nil, sudoku.MustParse(dots))) + "[/code]\nEnjoy!",
		"starred frame":        "*-----------*\n" + block(dots) + "*-----------*",
		"box drawing":          "┌───┬───┐\n" + strings.Join(rows(dots, "│"), "├───┼───┤\n"),
		"Markdown":             sheet(dots, "| ", " | ", " |"),
		"tabs":                 sheet(dots, "", "\t", ""),
		"floats":               sheet(dots, "", ",", "")[:3] + "6.0" + sheet(dots, "", ",", "")[4:],
		"sheet with margins":   "Monday,,,,,,,,,,\n,,,,,,,,,,\n" + sheet(dots, ",", ",", ",") + ",,,,,,,,,,\n",
		"sheet with names":     "A;B;C;D;E;F;G;H;I\n" + sheet(dots, `"`, `";"`, `"`),
		"source code":          "board = [\n" + sheet(zeros, "  [", ", ", "],") + "]",
		"JSON cells":           "[" + list + "]",
		"JSON nulls":           "[" + strings.ReplaceAll(list, "0", "null") + "]",
		"JSON string":          `["` + dots + `"]`,
		"JSON row strings":     `["` + strings.Join(strings.Fields(block(dots)), `","`) + `"]`,
		"API reply":            `{"puzzles": [{"answer": "` + answer + `", "problem": [` + list + `], "rating": 2.6}]}`,
		"numbered object":      `{"puzzle": 17, "meta": {"grid": []}, "grid": "` + dots + `"}`,
		"Latin-1 XML":          "<?xml version='1.0' encoding='ISO-8859-1'?><opensudoku><name>R\xe4tsel</name><game data='" + zeros + "'/></opensudoku>",
	} {
		assert.Equal(t, []string{dots}, read(text), name)
	}
}

func TestSeveralPuzzles(t *testing.T) {
	banded := func(grid string) string {
		r := rows(grid, " ")
		return strings.Join(slices.Concat(r[:3], []string{"\n"}, r[3:6], []string{"\n"}, r[6:]), "")
	}
	for name, text := range map[string]string{
		"back to back":     block(dots) + block(hollow),
		"bands apart":      banded(dots) + "\n" + banded(hollow),
		"mixed forms":      "Grid 1\n" + block(dots) + hollow,
		"spreadsheet":      sheet(dots, "", ";", "") + sheet(hollow, "", ";", ""),
		"stray quotes":     "note,puzzle\n5\" nail," + dots + "\n6\" nail," + hollow,
		"unclosed quote":   "puzzle,note\n" + dots + ",\"oops\n" + hollow + ",fine",
		"numbered sheets":  "Puzzle;1;;;;;;;\n" + sheet(dots, "", ";", "") + "Puzzle;2;;;;;;;\n" + sheet(hollow, "", ";", ""),
		"JSON lines":       `{"problem": "` + dots + "\"}\n" + `{"problem": "` + hollow + `"}`,
		"OpenSudoku games": `<opensudoku><folder><game data="` + dots + `"/><game data="` + hollow + `"/></folder></opensudoku>`,
	} {
		assert.Equal(t, []string{dots, hollow}, read(text), name)
	}
	for _, nothing := range []string{"", "\n\n", "# none\n", "[]", "puzzle,solution\n"} {
		assert.Empty(t, read(nothing), nothing)
	}
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	eightRows := block(dots)[10:]
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"short line":          {dots + "\n" + dots[1:] + "\n" + dots, []string{dots, "2: the puzzle has 80 cells, not 81", dots}},
		"very short line":     {"123\n" + dots, []string{"1: the puzzle has 3 cells", dots}},
		"long line":           {dots + "1", []string{"1: the puzzle has 82 cells"}},
		"rating fills up":     {dots[3:] + " 2.6", []string{"1: the puzzle has 78 cells"}},
		"uneven groups":       {dots[:40] + " " + dots[43:] + " 2.6", []string{"1: the cells come in uneven groups"}},
		"letter":              {dots[:5] + "o" + dots[6:], []string{"1: 'o' after 5 cells is neither"}},
		"prose":               {"hello\n" + dots + "\nworld", []string{`1: "hello" holds no puzzle`, dots, `3: "world" holds no puzzle`}},
		"two puzzles":         {dots + " " + hollow, []string{"1: the line has 2 grids"}},
		"short with solution": {zeros[3:] + "," + answer, []string{"1: the puzzle has 78 cells"}},
		"empty column":        {"puzzle,solution\n," + answer, []string{"2: the puzzle has 0 cells"}},
		"rounded":             {"puzzle,solution\n6.081E+77,9.37628E+80", []string{"2: a spreadsheet has rounded"}},
		"endless line":        {strings.Repeat(dots, 1000) + "\n" + dots, []string{"1: the line is longer", dots}},
		"binary":              {"PK\x03\x04\x14\x00\n" + dots, []string{"1: this is not text"}},
		"lost row":            {eightRows + "\n" + block(dots), []string{"1: the grid has 8 rows, not 9", dots}},
		"lost and added row":  {eightRows + "\n" + block(dots) + dots[:9], []string{"1: the grid has 8 rows", "10: the 10 rows"}},
		"short row":           {strings.Replace(block(dots), "49..6.", "49.6.", 1) + block(dots), []string{"3: the row has 8 cells", dots}},
		"letter in a row":     {strings.Replace(block(dots), "49", "4g", 1), []string{"3: 'g' after 4 cells"}},
		"ten in a sheet":      {strings.Replace(sheet(dots, "", ";", ""), "9", "10", 1), []string{`3: "10" is neither`}},
		"error in a sheet":    {strings.Replace(sheet(dots, "", ";", ""), "6", "#REF!", 1), []string{`1: "#REF!" is neither`}},
		"row of totals":       {"puzzle,solution\nTotal," + answer, []string{`2: the puzzles' column holds "Total"`}},
		"after a long note":   {"puzzle,note\n" + dots + ",\"a\nb\"\n" + dots[1:] + ",c", []string{dots, "4: the puzzle has 80 cells"}},
		"JSON after comments": {"# a\n# b\n[[1,2]]", []string{"3: the row has 2 cells"}},
		"added field":         {strings.Replace(sheet(dots, "", ";", ""), "9", "9;", 1), []string{"3: the row has 10 cells, but others have 9"}},
		"unclear margin":      {sheet(hollow, "", ";", ";"), []string{"1: the rows have 10 fields, and it is unclear"}},
		"JSON digit":          {"[[1,2,3,4,5,6,7,8,9],\n[1,2,3,4,5,6,7,8,10]]", []string{`2: "10" is neither`}},
		"JSON short row":      {"[[1,2,3,4,5,6,7,8,9],\n\n[1,2]]", []string{"3: the row has 2 cells"}},
		"JSON rows":           {"[[1,2,3,4,5,6,7,8,9]]", []string{"1: the grid has 1 row, not 9"}},
		"JSON cells":          {"[" + strings.Repeat("0,", 99) + "0]", []string{"1: the puzzle has 100 cells"}},
		"JSON bad item":       {`["` + dots + "\",\n\"123\",\n\"" + dots + `"]`, []string{dots, "2: the puzzle has 3 cells", dots}},
		"JSON no member":      {`{"solution": "` + answer + `"}`, []string{`1: the object has no "problem"`}},
		"JSON cut off":        {`["` + dots + "\",\n[1,", []string{dots, "2: the JSON ends too soon"}},
		"JSON broken":         {"{\n\"problem\": [1 2]}", []string{"2: the JSON is broken"}},
		"JSON deep":           {strings.Repeat("[", 1000), []string{"1: values are nested"}},
		"JSON huge value":     {`["` + strings.Repeat("a", 2<<20), []string{"1: a single value is longer"}},
		"XML short game":      {"<opensudoku>\n<game data='123'/>\n<game/></opensudoku>", []string{"2: the puzzle has 3 cells", "3: the game has no data"}},
		"XML broken":          {"<opensudoku>\n<game data='" + dots + "'/>\n</sudoku>", []string{dots, "3: the XML is broken"}},
		"other XML":           {"<html></html>", []string{"1: the XML has no <game"}},
	} {
		got := read(c.text)
		if assert.Len(t, got, len(c.want), "%s: %q", name, got) {
			for i, want := range c.want {
				assert.True(t, strings.HasPrefix(got[i], want), "%s: got %q, want %q", name, got[i], want)
			}
		}
	}
}

// Losing or doubling any one line may cost puzzles, but must never invent one.
func TestADamagedFileYieldsNoWrongPuzzle(t *testing.T) {
	for _, between := range []string{"", "\n", "Next\n"} {
		lines := strings.SplitAfter(strings.Repeat(block(dots)+between, 4), "\n")
		for i, line := range lines {
			for _, damaged := range [][]string{slices.Delete(slices.Clone(lines), i, i+1), slices.Insert(slices.Clone(lines), i, line)} {
				good, faults := 0, 0
				for p := range forms.Read(strings.NewReader(strings.Join(damaged, ""))) {
					if p.Err != nil {
						faults++
						continue
					}
					good++
					require.Equal(t, dots, p.Grid.String())
				}
				require.True(t, good == 4 || faults > 0, "a puzzle was lost in silence")
			}
		}
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestEveryFormStreams(t *testing.T) {
	for _, c := range [][2]string{
		{"", dots + "\n"},
		{"", block(dots)},
		{"", sheet(dots, "", ";", "") + ";;;;;;;;\n"},
		{`{"puzzles": [`, `{"problem": "` + dots + `"},`},
		{"<opensudoku>", `<game data="` + dots + `"/>`},
	} {
		count := 0
		for p := range forms.Read(io.MultiReader(strings.NewReader(c[0]), &endless{text: c[1]})) {
			require.NoError(t, p.Err)
			require.Equal(t, dots, p.Grid.String())
			if count++; count == 2500 {
				break
			}
		}
		assert.Equal(t, 2500, count)
	}
}

func TestAFailingReaderIsNoRefusal(t *testing.T) {
	failure := errors.New("disk on fire")
	for _, start := range []string{dots + "\n", "[[1, 2", "<opensudoku>"} {
		all := slices.Collect(forms.Read(io.MultiReader(strings.NewReader(start), iotest.ErrReader(failure))))
		assert.ErrorIs(t, all[len(all)-1].Err, failure, start)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range samples(f) {
		f.Add([]byte(text))
	}
	f.Add([]byte("grid = " + nested(dots) + "\n,1,2,3,4,5,6,7,8,9\n" + layOut(dots, "<n>,<cells>", "-", ",", "\n")))
	f.Add([]byte(`{"a": [` + nested(dots) + `], "marks": ["` + strings.Join(marks(), `","`) + `"], "regions": [[1]]}`))
	f.Add([]byte("puzzle,note\n" + dots + ",\"a\nb\"\n"))
	f.Add([]byte("```json\n// c\n[\"" + dots + "\"]\n```"))
	f.Fuzz(func(t *testing.T, text []byte) {
		all := slices.Collect(forms.Read(bytes.NewReader(text)))
		for _, p := range all {
			require.Positive(t, p.Line)
			if p.Err != nil {
				require.NotEmpty(t, refusal.Reason(p.Err))
				require.Less(t, len(p.Err.Error()), 500)
				continue
			}
			require.LessOrEqual(t, slices.Max(p.Grid[:]), uint8(9))
			require.Equal(t, []string{p.Grid.String()}, read(string(forms.AppendDrawing(nil, p.Grid))))
		}
		for range forms.Read(bytes.NewReader(text)) {
			break // a reader that goes on after this panics
		}
	})
}
