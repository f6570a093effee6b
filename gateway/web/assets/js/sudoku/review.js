// A finished game of Sudoku, entry by entry.

import { lookBack } from "../table/review.js";
import { capitalize, count } from "../ui/words.js";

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
    title: `${grade.entry.digit} in r${Math.floor(grade.entry.index / 9) + 1}c${(grade.entry.index % 9) + 1}`,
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
  return { summary: `${count(steps.length, "digit")} entered, ${review.mistakeCount || "none"} of them wrong.`, steps };
}

/**
 * @param {sudokuv1.Grade} grade
 * @param {number[]} answer
 * @returns {{grade: string, tone: import("../table/review.js").Tone, comment: string[]}}
 */
function judge({ entry, correct, technique, rating, skippedCount }, answer) {
  if (!correct) return { grade: "Wrong", tone: "bad", comment: [`That cell’s answer is ${answer[entry.index]}.`] };
  if (!technique) return { grade: "Right", tone: "plain", comment: ["The review ran out of time before this entry."] };
  if (technique === "trial") return { grade: "By trial", tone: "fair", comment: ["Beyond the solver’s techniques."] };
  const name = technique.replaceAll("-", " ");
  const way = skippedCount > 0 ? `The easiest way fills ${count(skippedCount, "other cell")} first. ` : "";
  const hardest = `Its hardest step: ${name}, rated ${rating.toFixed(1)}.`;
  return { grade: capitalize(name), tone: "good", comment: [way, hardest] };
}
