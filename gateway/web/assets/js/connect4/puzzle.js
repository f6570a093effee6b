// The daily puzzle, in which black must win within a number of drops.

import { ask } from "../net/api.js";
import { may } from "../net/scopes.js";
import { isMyTurn } from "../table/match.js";

/** @typedef {connect4v1.Game} Game */

/** @type {Map<string, boolean>} For each position that has been asked about, whether the win is known to be gone. */
const missed = new Map();

/**
 * Black's drops that are left after this many moves of the game.
 * @param {Game} game
 * @param {number} [moveCount]
 */
export function dropsLeft({ winIn, moves, openingLength }, moveCount = moves.length) {
  return winIn - Math.ceil((moveCount - openingLength) / 2);
}

/**
 * Whether it is proved that black, dropping in this column, cannot win within the drops left.
 * @param {connect4aiv1.Evaluation} evaluation
 * @param {number} drops
 */
export function isTooSlow({ prospect, exact, movesToEnd }, drops) {
  return prospect === "PROSPECT_DRAW" || prospect === "PROSPECT_LOSS" || (exact && movesToEnd > drops);
}

/**
 * Whether the promised win is known to be out of reach. The engine is asked once for each position, and until it
 * answers, the last position's answer stands.
 * @param {Game} game
 */
export function isWinMissed(game) {
  const { id, columns, rows, moves, openingLength } = game;
  if (moves.length <= openingLength || !isMyTurn(game)) return false;
  const position = [id, moves].join();
  if (!missed.has(position)) {
    missed.set(position, missed.get([id, moves.slice(0, -2)].join()) ?? false);
    const learn = (/** @type {connect4aiv1.AnalyzeResponse} */ { evaluations }) =>
      missed.set(position, evaluations.every((evaluation) => isTooSlow(evaluation, dropsLeft(game))));
    // The puzzle can be played without the answer, as it must be with a token that may not call the engine.
    if (!missed.get(position) && may("solve")) ask("POST", "/v1/connect4-ai:analyze", { columns, rows, moves }).then(learn, () => {});
  }
  return Boolean(missed.get(position));
}
