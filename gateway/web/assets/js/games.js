// The four games, as the pages that list them need to know them.

import { capitalize, count, enumName } from "./ui/words.js";

/** @type {Record<Kind, {title: string, progress: (game: any) => string}>} */
export const GAMES = {
  mastermind: {
    title: "Mastermind",
    progress: (/** @type {mastermindv1.Game} */ game) =>
      `${game.pegs} pegs · ${count(game.guessesLeft, "guess", "guesses")} left`,
  },
  memory: {
    title: "Memory",
    progress: (/** @type {memoryv1.Game} */ game) => `${game.rows} × ${game.columns} · ${count(game.moveCount, "move")}`,
  },
  connect4: {
    title: "Connect 4",
    progress: (/** @type {connect4v1.Game} */ game) =>
      `${game.columns} × ${game.rows} · ${count(game.moves.length, "disc")}`,
  },
  sudoku: {
    title: "Sudoku",
    progress: (/** @type {sudokuv1.Game} */ game) =>
      `${enumName(game.difficulty)} · ${count(game.solution.filter((digit) => !digit).length, "cell")} to go`,
  },
};

export const KINDS = /** @type {Kind[]} */ (Object.keys(GAMES));

/** @param {matchv1.GameKind} name */
export function kindOf(name) {
  return /** @type {Kind} */ (name.replace("GAME_KIND_", "").toLowerCase());
}

/**
 * The API's name for a game, such as GAME_KIND_MEMORY.
 * @param {string} kind
 */
export function gameKind(kind) {
  return kind && `GAME_KIND_${kind.toUpperCase()}`;
}

/**
 * @param {Kind} kind
 * @param {string} id
 */
export function gameUrl(kind, id) {
  return `/play/${kind}?game=${encodeURIComponent(id)}`;
}

/**
 * "7x6" is "7 × 6", and "bulls-and-cows" is "Bulls and cows".
 * @param {string} mode
 */
export function modeName(mode) {
  return capitalize(mode.replace(/(\d)x(?=\d)/g, "$1 × ").replace(/[-_]/g, " "));
}

/** @param {matchv1.Level} level */
export function botName(level) {
  return `Computer (${enumName(level).toLowerCase()})`;
}
