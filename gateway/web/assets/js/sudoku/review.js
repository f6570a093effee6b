// A finished game of Sudoku, entry by entry.

import { lookBack } from "../table/review.js";
import { t } from "../ui/lines.js";
import { tenths } from "../ui/words.js";
import { techniqueName } from "./hint.js";

/**
 * @param {sudokuv1.Game} game
 * @returns {Promise<import("../table/review.js").Review<sudokuv1.Game>>}
 */
export async function review(game) {
  /** @type {[sudokuv1.ReviewGameResponse, sudokuv1.ExportGameResponse]} */
  const [{ review }, { replay }] = await Promise.all([
    lookBack("sudoku", game, "review"),
    lookBack("sudoku", game, "export"),
  ]);
  let grid = replay.problem;
  const grids = replay.entries.map(({ index, digit }) => (grid = grid.with(index, digit)));

  const steps = review.grades.map((grade) => ({
    title: t("sudoku.review.step", { digit: grade.entry.digit, row: Math.floor(grade.entry.index / 9) + 1, column: (grade.entry.index % 9) + 1 }),
    ...judge(grade, game.answer),
    game: /** @type {sudokuv1.Game} */ ({
      ...game,
      solution: grids[grade.move - 1],
      answer: [],
      status: "STATUS_INCOMPLETE",
      invalidIndexes: [],
    }),
    marked: [grade.entry.index],
  }));
  const summary = t(review.mistakeCount ? "sudoku.review.some-wrong" : "sudoku.review.none-wrong", { count: steps.length, wrong: review.mistakeCount });
  return { summary, steps };
}

/**
 * @param {sudokuv1.Grade} grade
 * @param {number[]} answer
 * @returns {{grade: string, tone: import("../table/review.js").Tone, comment: string[]}}
 */
function judge({ entry, correct, technique, rating, skippedCount }, answer) {
  if (!correct) return { grade: t("sudoku.review.wrong"), tone: "bad", comment: [t("sudoku.review.answer", { digit: answer[entry.index] })] };
  if (!technique) return { grade: t("sudoku.review.right"), tone: "plain", comment: [t("sudoku.review.no-time")] };
  const name = techniqueName(technique);
  if (technique === "trial") return { grade: name, tone: "fair", comment: [t("sudoku.review.beyond")] };
  const way = skippedCount > 0 ? `${t("sudoku.review.skipped", { count: skippedCount })} ` : "";
  return { grade: name, tone: "good", comment: [way, t("sudoku.review.hardest", { name, rating: tenths(rating) })] };
}
