// Sudoku, as a list of games to resume shows it.

import { t } from "../ui/lines.js";

export const hasOpponents = false;

/** @param {sudokuv1.Game} game */
export function progress({ difficulty, solution }) {
  return t("sudoku.progress", { difficulty: difficultyName(difficulty), count: solution.filter((digit) => !digit).length });
}

/** @param {sudokuv1.Difficulty} difficulty */
export function difficultyName(difficulty) {
  return t(`mode.${difficulty.replace("DIFFICULTY_", "").toLowerCase()}`);
}
