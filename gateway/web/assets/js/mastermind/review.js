// A finished game of Mastermind, guess by guess.

import { seatName } from "../table/match.js";
import { lookBack } from "../table/review.js";
import { h } from "../ui/dom.js";
import { drawPeg } from "./pegs.js";

/**
 * @param {mastermindv1.Game} game
 * @returns {Promise<import("../table/review.js").Review<mastermindv1.Game>>}
 */
export async function review(game) {
  /** @type {mastermindv1.ReviewGameResponse} */
  const { review } = await lookBack("mastermind", game, "review");
  const steps = review.grades.map((grade, index) => ({
    title: `Guess ${index + 1}${game.match.seats.length === 2 ? ` · ${seatName(game, grade.guess.seat)}` : ""}`,
    ...judge(grade, game.pegs),
    comment: comment(grade, game.pegs),
    game: { ...game, guesses: game.guesses.slice(0, index + 1) },
    marked: [index],
  }));
  if (steps.length === 0) return { summary: "No guess was made.", steps };
  const trail = [review.grades[0].codesBefore, ...review.grades.map((grade) => grade.codesAfter)];
  return { summary: `Codes that still fitted: ${trail.map((codes) => codes.toLocaleString("en")).join(" → ")}.`, steps };
}

/**
 * @param {mastermindv1.Grade} grade
 * @param {number} pegs
 * @returns {{grade: string, tone: import("../table/review.js").Tone}}
 */
function judge({ guess, bestCode, possible, codesBefore, codesAfter }, pegs) {
  if (guess.exact === pegs) return { grade: "Cracked it", tone: "good" };
  if (guess.code.join() === bestCode.join()) return { grade: "Engine’s choice", tone: "good" };
  if (codesAfter === codesBefore) return { grade: "Nothing new", tone: "bad" };
  return possible ? { grade: "Fits the clues", tone: "plain" } : { grade: "Ruled out", tone: "fair" };
}

/**
 * @param {mastermindv1.Grade} grade
 * @param {number} pegs
 */
function comment({ guess, bestCode, possible, codesBefore, codesAfter, exact, estimated }, pegs) {
  const about = estimated ? "about " : "";
  const [before, after] = [codesBefore, codesAfter].map((codes) => about + codes.toLocaleString("en"));
  if (guess.exact === pegs) return [codesBefore === 1 ? "The only code left." : `One of ${before} that fitted.`];
  const narrowed = `Possible codes: ${before} before, ${after} after. `;
  const ruledOut = !possible && "Earlier pins had shown that this was not the code. ";
  if (bestCode.length === 0 || guess.code.join() === bestCode.join()) return [narrowed, ruledOut];
  const best = h("span", { class: "inline-code" }, bestCode.map(drawPeg));
  return [narrowed, ruledOut, exact ? "A best guess was " : "The engine would try ", best];
}
