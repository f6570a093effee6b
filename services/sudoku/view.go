package sudoku

import (
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/generator"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/play"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/numbers"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

var statuses = map[sudoku.Status]sudokuv1.Status{
	sudoku.Valid:      sudokuv1.Status_STATUS_VALID,
	sudoku.Incomplete: sudokuv1.Status_STATUS_INCOMPLETE,
	sudoku.Invalid:    sudokuv1.Status_STATUS_INVALID,
}

func (rules) View(game *match.Game[*board], viewer match.Viewer) *sudokuv1.Game {
	b := game.Board
	verdict, _ := sudoku.Verify(b.Problem, b.Grid) // a game's grid has nothing to refuse
	view := &sudokuv1.Game{
		Id:             game.ID,
		Version:        game.Version,
		State:          game.State(),
		Match:          viewer.Match,
		Problem:        b.Problem.Digits(),
		Solution:       b.Grid.Digits(),
		Status:         statuses[verdict.Status],
		InvalidIndexes: numbers.Int32s(verdict.InvalidCells),
		Difficulty:     difficultyView(b.rating),
		Rating:         b.rating.Float(),
		AtLeast:        b.atLeast,
		MoveCount:      int32(len(b.Entries)),
		CanUndo:        game.Active() && b.CanUndo(),
		Elapsed:        durationpb.New(game.Elapsed(viewer.Now)),
	}
	if game.Finished() {
		view.Answer = b.Answer.Digits()
	}
	return view
}

// difficultyView relies on the engine and the protos numbering the difficulties alike.
func difficultyView(rating logic.Rating) sudokuv1.Difficulty {
	return sudokuv1.Difficulty(rating.Difficulty())
}

func puzzleView(puzzle generator.Puzzle) *sudokuv1.Puzzle {
	return &sudokuv1.Puzzle{
		Problem:    puzzle.Problem.Digits(),
		Answer:     puzzle.Answer.Digits(),
		Rating:     puzzle.Rating.Float(),
		Difficulty: difficultyView(puzzle.Rating),
		AtLeast:    puzzle.AtLeast,
		Techniques: puzzle.Used.Names(),
	}
}

func hintView(advice logic.Advice) *sudokuv1.Hint {
	view := &sudokuv1.Hint{Steps: viewsOf(advice.Steps, stepView), Explanation: advice.Sentence, Lesson: advice.Lesson}
	if advice.Mistake != nil {
		view.WrongIndex = new(int32(advice.Mistake.Cell))
	}
	return view
}

func stepView(step logic.Step) *sudokuv1.Step {
	return &sudokuv1.Step{
		Technique:   step.Technique.String(),
		Rating:      step.Rating.Float(),
		Indexes:     numbers.Int32s(step.Cells),
		Placements:  viewsOf(step.Placements, candidateView),
		Removals:    viewsOf(step.Removals, candidateView),
		Explanation: step.Sentence,
	}
}

func candidateView(candidate logic.Candidate) *sudokuv1.Candidate {
	return &sudokuv1.Candidate{Index: int32(candidate.Cell), Digit: int32(candidate.Digit)}
}

func entryView(entry play.Entry) *sudokuv1.Entry {
	return &sudokuv1.Entry{Index: int32(entry.Cell), Digit: int32(entry.Digit), Undo: entry.Undo}
}

func gradeView(grade play.Grade) *sudokuv1.Grade {
	return &sudokuv1.Grade{
		Move:         int32(grade.Move),
		Entry:        entryView(grade.Entry),
		Correct:      grade.Correct,
		Technique:    grade.Technique.String(),
		Rating:       grade.Rating.Float(),
		SkippedCount: int32(grade.Skipped),
	}
}
