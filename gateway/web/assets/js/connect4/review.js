// A finished game of Connect 4, disc by disc.

import { lookBack } from "../table/review.js";
import { count } from "../ui/words.js";
import { SIDES } from "./discs.js";

/** @type {Record<connect4aiv1.Quality, {grade: string, tone: import("../table/review.js").Tone}>} */
const QUALITIES = {
  QUALITY_UNSPECIFIED: { grade: "Not proved", tone: "plain" },
  QUALITY_BEST: { grade: "Best", tone: "good" },
  QUALITY_INACCURATE: { grade: "Not the best", tone: "fair" },
  QUALITY_THREW_AWAY_WIN: { grade: "Lost the win", tone: "bad" },
  QUALITY_THREW_AWAY_DRAW: { grade: "Lost the draw", tone: "bad" },
};

/**
 * @param {connect4v1.Game} game
 * @returns {Promise<import("../table/review.js").Review<connect4v1.Game>>}
 */
export async function review(game) {
  /** @type {connect4v1.ReviewGameResponse} */
  const { review } = await lookBack("connect4", game, "review");
  const steps = review.grades.map((grade) => ({
    title: `${grade.move}. ${SIDES[grade.seat]}, column ${grade.column}`,
    ...QUALITIES[grade.quality],
    comment: comment(grade),
    game: grade.move === game.moves.length ? game : { ...game, moves: game.moves.slice(0, grade.move), winningCells: [] },
    marked: grade.bestColumn && grade.bestColumn !== grade.column ? [grade.bestColumn] : [],
  }));
  const tallies = SIDES.map((side, seat) => {
    const grades = review.grades.filter((grade) => grade.seat === seat);
    const best = grades.filter((grade) => grade.quality === "QUALITY_BEST").length;
    return `${side}: ${best} of ${count(grades.length, "move")} proved best.`;
  });
  return { summary: tallies.join(" "), steps };
}

/** @param {connect4aiv1.Grade} grade */
function comment({ quality, exact, column, bestColumn, played, best }) {
  if (quality === "QUALITY_UNSPECIFIED") return ["The engine ran out of time before it could judge this move."];
  return [
    played && `With perfect play from here: ${played.summary}. `,
    best && bestColumn > 0 && bestColumn !== column && `Column ${bestColumn} was better: ${best.summary}. `,
    !exact && "The search ran out of time, so the move may be worse than this.",
  ];
}
