// A finished game of Mastermind, guess by guess.

import { seatName } from "../table/match.js";
import { lookBack } from "../table/review.js";
import { h } from "../ui/dom.js";
import { language, phrase, t } from "../ui/lines.js";
import { drawPeg } from "./pegs.js";

/**
 * @param {mastermindv1.Game} game
 * @returns {Promise<import("../table/review.js").Review<mastermindv1.Game>>}
 */
export async function review(game) {
  /** @type {mastermindv1.ReviewGameResponse} */
  const { review } = await lookBack("mastermind", game, "review");
  const steps = review.grades.map((grade, index) => ({
    title: `${t("mastermind.review.step", { number: index + 1 })}${game.match.seats.length === 2 ? ` · ${seatName(game, grade.guess.seat)}` : ""}`,
    ...judge(grade, game.pegs),
    comment: comment(grade, game.pegs),
    game: { ...game, guesses: game.guesses.slice(0, index + 1) },
    marked: [index],
  }));
  if (steps.length === 0) return { summary: t("mastermind.review.none"), steps };
  const trail = [review.grades[0].codesBefore, ...review.grades.map((grade) => grade.codesAfter)];
  return { summary: t("mastermind.review.trail", { trail: trail.map((codes) => codes.toLocaleString(language)).join(" → ") }), steps };
}

/**
 * @param {mastermindv1.Grade} grade
 * @param {number} pegs
 * @returns {{grade: string, tone: import("../table/review.js").Tone}}
 */
function judge({ guess, bestCode, possible, codesBefore, codesAfter }, pegs) {
  if (guess.exact === pegs) return { grade: t("mastermind.grade.cracked"), tone: "good" };
  if (guess.code.join() === bestCode.join()) return { grade: t("mastermind.grade.best"), tone: "good" };
  if (codesAfter === codesBefore) return { grade: t("mastermind.grade.useless"), tone: "bad" };
  return possible ? { grade: t("mastermind.grade.possible"), tone: "plain" } : { grade: t("mastermind.grade.impossible"), tone: "fair" };
}

/**
 * @param {mastermindv1.Grade} grade
 * @param {number} pegs
 */
function comment({ guess, bestCode, possible, codesBefore, codesAfter, exact, estimated }, pegs) {
  const [before, after] = [codesBefore, codesAfter].map((codes) => (estimated ? t("mastermind.review.about", { count: codes }) : codes));
  if (guess.exact === pegs) return [codesBefore === 1 ? t("mastermind.review.only") : t("mastermind.review.lucky", { before })];
  const narrowed = `${t("mastermind.review.narrowed", { before, after })} `;
  const ruledOut = !possible && `${t("mastermind.review.ruled-out")} `;
  if (bestCode.length === 0 || guess.code.join() === bestCode.join()) return [narrowed, ruledOut];
  const best = h("span", { class: "inline-code" }, bestCode.map(drawPeg));
  return [narrowed, ruledOut, ...phrase(exact ? "mastermind.review.best" : "mastermind.review.engine", { code: best })];
}
