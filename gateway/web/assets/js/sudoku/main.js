// Sudoku's page.

import { Table } from "../table/page.js";
import { blankGame } from "../table/setup.js";
import { byId, byIdAs, range } from "../ui/dom.js";
import { isTyping } from "../ui/keys.js";
import { t } from "../ui/lines.js";
import { clock, seconds, tenths } from "../ui/words.js";
import { SudokuBoard } from "./board.js";
import { difficultyName } from "./glance.js";
import { review } from "./review.js";

/** @type {import("../table/page.js").Rules<sudokuv1.Game>} */
const rules = {
  kind: "sudoku",
  movesLabel: t("sudoku.entries"),
  request: ({ field }) => (field("difficulty") === "own" ? { text: field("text") } : { difficulty: field("difficulty") }),

  preview(choices) {
    const blank = range(81).map(() => 0);
    return {
      ...blankGame(choices),
      problem: blank,
      solution: blank,
      answer: [],
      status: "STATUS_INCOMPLETE",
      invalidIndexes: [],
      difficulty: "DIFFICULTY_UNSPECIFIED",
      rating: 0,
      atLeast: false,
      moveCount: 0,
      canUndo: false,
    };
  },

  position: ({ solution }) => solution.join(""),
  previewPrompt: () => t("sudoku.prompt.setup"),

  prompt({ invalidIndexes }) {
    return invalidIndexes.length === 0 ? t("sudoku.prompt.move") : t("sudoku.prompt.repeats", { count: invalidIndexes.length });
  },

  figures: ({ id, difficulty, rating, atLeast, elapsed, solution }, age) => [
    [id ? t("sudoku.rated", { rating: tenths(rating) + (atLeast ? "+" : "") }) : t("sudoku.difficulty"), id ? difficultyName(difficulty) : "–"],
    [t("figure.time"), clock(seconds(elapsed) + age)],
    [t("sudoku.to-go"), id ? solution.filter((digit) => !digit).length : "–"],
  ],

  ending: ({ difficulty, rating }) => t("sudoku.ending", { difficulty: difficultyName(difficulty), rating: tenths(rating) }),
  review,
};

new Table(rules, SudokuBoard).start();
byId("print").addEventListener("click", () => print());

// A puzzle pasted anywhere on the page goes into the form.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (!text || byId("setup").hidden || isTyping(event)) return;
  event.preventDefault();
  byId("own").click();
  byIdAs("pasted", HTMLTextAreaElement).value = text;
  byId("start").focus();
});
