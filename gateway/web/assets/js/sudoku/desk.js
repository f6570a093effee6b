// Sudoku at the editor's desk.

import { h } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { tenths } from "../ui/words.js";
import { difficultyName } from "./glance.js";

/** @type {sudokuv1.Difficulty[]} */
const DIFFICULTIES = ["DIFFICULTY_EASY", "DIFFICULTY_MEDIUM", "DIFFICULTY_HARD", "DIFFICULTY_EXPERT", "DIFFICULTY_DIABOLICAL"];

export const kind = "sudoku";
export const choices = DIFFICULTIES.map((difficulty) => ({ label: difficultyName(difficulty), settings: { difficulty } }));
export const ownPuzzlesNote = t("sudoku.paste-note");

/** @param {sudokuv1.Game} game */
export function drawPuzzle({ problem }) {
  const cells = problem.map((digit) => h("span", {}, digit || ""));
  return h("div", { class: "sketch givens", "--columns": 9, role: "img", "aria-label": t("sudoku.grid") }, cells);
}

/** @param {sudokuv1.Game} game */
export function describe({ difficulty, rating, atLeast, problem }) {
  const rated = t("sudoku.rated", { rating: tenths(rating) + (atLeast ? "+" : "") });
  return [difficultyName(difficulty), rated, t("sudoku.givens", { count: problem.filter(Boolean).length })].join(" · ");
}
