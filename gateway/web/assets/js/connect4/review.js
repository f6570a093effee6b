// A finished game of Connect 4, disc by disc.

import { isBot } from "../table/match.js";
import { lookBack } from "../table/review.js";
import { t } from "../ui/lines.js";
import { describeOutcome } from "./analysis.js";
import { SIDES } from "./discs.js";
import { drawGraph } from "./graph.js";
import { dropsLeft, isTooSlow } from "./puzzle.js";

/** @typedef {connect4v1.Game} Game */
/** @import { Tone } from "../table/review.js" */

/** @type {Record<connect4aiv1.Quality, Tone>} */
const TONES = {
  QUALITY_UNSPECIFIED: "plain",
  QUALITY_BEST: "good",
  QUALITY_INACCURATE: "fair",
  QUALITY_THREW_AWAY_WIN: "bad",
  QUALITY_THREW_AWAY_DRAW: "bad",
};

/**
 * @param {Game} game
 * @returns {Promise<import("../table/review.js").Review<Game>>}
 */
export async function review(game) {
  /** @type {connect4v1.ReviewGameResponse} */
  const { review } = await lookBack("connect4", game, "review");
  const steps = review.grades.map((grade) => {
    const isLast = grade.move === game.moves.length;
    const moves = game.moves.slice(0, grade.move);
    const decided = isLast && (game.winningCells.length > 0 || moves.length === game.columns * game.rows);
    return {
      title: t("connect4.step", { number: grade.move, name: SIDES[grade.seat], column: grade.column }),
      ...judge(game, grade),
      comment: [comment(grade)],
      game: isLast ? game : { ...game, moves, winningCells: [] },
      marked: grade.bestColumn && grade.bestColumn !== grade.column ? [grade.bestColumn] : [],
      playOn: decided ? undefined : playFrom(game, moves),
    };
  });
  const tallies = SIDES.map((name, seat) => {
    const grades = review.grades.filter((grade) => grade.seat === seat);
    const best = grades.filter((grade) => grade.quality === "QUALITY_BEST").length;
    return t("connect4.tally", { name, best, count: grades.length });
  });
  return { summary: tallies.join(" "), steps, chart: drawGraph(review.grades, game.columns * game.rows) };
}

/**
 * The request for a new game from some of a game's moves. The player keeps their colour, and the computer takes the
 * place of another person.
 * @param {Game} game
 * @param {number[]} moves
 */
export function playFrom({ columns, rows, match }, moves) {
  const bot = { level: match.seats.find(isBot)?.botLevel ?? "LEVEL_MEDIUM", movesFirst: match.yourSeats[0] === 1 };
  return { columns, rows, moves, bot: match.yourSeats.length === 2 ? undefined : bot };
}

/**
 * @param {Game} game
 * @param {connect4aiv1.Grade} grade
 * @returns {{grade: string, tone: Tone}}
 */
function judge(game, { quality, seat, move, played, best }) {
  // In a puzzle a slower win is no win.
  if (game.winIn && seat === 0 && quality === "QUALITY_INACCURATE" && played && best?.exact) {
    const drops = dropsLeft(game, move - 1);
    if (!isTooSlow(best, drops) && (!played.exact || isTooSlow(played, drops))) {
      return { grade: t("connect4.too-slow", { count: game.winIn }), tone: "bad" };
    }
  }
  return { grade: t(`connect4.quality.${quality}`), tone: TONES[quality] };
}

/** @param {connect4aiv1.Grade} grade */
function comment({ quality, exact, column, bestColumn, played, best }) {
  if (quality === "QUALITY_UNSPECIFIED") return t("connect4.comment.unjudged");
  const sentences = [
    played && t("connect4.comment.played", { outcome: describeOutcome(played) }),
    best && bestColumn > 0 && bestColumn !== column && t("connect4.comment.better", { column: bestColumn, outcome: describeOutcome(best) }),
    !exact && t("connect4.comment.unproved"),
  ];
  return sentences.filter(Boolean).join(" ");
}
