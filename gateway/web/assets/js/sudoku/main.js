// Sudoku's page.

import { Table } from "../table/page.js";
import { blankGame } from "../table/setup.js";
import { byId, byIdAs, range } from "../ui/dom.js";
import { isTyping } from "../ui/keys.js";
import { clock, count, enumName, seconds } from "../ui/words.js";
import { SudokuBoard } from "./board.js";
import { review } from "./review.js";

/** @type {import("../table/page.js").Rules<sudokuv1.Game>} */
const rules = {
  kind: "sudoku",
  movesLabel: "Entries",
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

  previewPrompt: () => "Choose a difficulty, or paste a puzzle.",

  prompt({ invalidIndexes }) {
    if (invalidIndexes.length === 0) return "Choose a cell, then a digit.";
    return `${count(invalidIndexes.length, "entry repeats", "entries repeat")} a digit.`;
  },

  figures: ({ id, difficulty, rating, atLeast, elapsed, solution }, age) => [
    [id ? `Rated ${rating.toFixed(1)}${atLeast ? "+" : ""}` : "Rating", id ? enumName(difficulty) : "–"],
    ["Time", clock(seconds(elapsed) + age)],
    ["To go", id ? solution.filter((digit) => !digit).length : "–"],
  ],

  ending: ({ difficulty, rating }) => `${enumName(difficulty)} puzzle, rated ${rating.toFixed(1)}.`,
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
