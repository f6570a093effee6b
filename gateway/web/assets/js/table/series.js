// The running score of two players over a game and its rematches.

import { note, notesOn } from "../storage.js";

/**
 * Each seat's wins so far, this game included.
 * @param {AnyGame} game
 * @returns {number[]}
 */
export function winsInSeries({ id, match }) {
  /** @type {number[]} */
  const before = notesOn(id).winsBefore ?? [0, 0];
  return before.map((wins, seat) => wins + Number(match.outcome?.winnerSeat === seat));
}

/**
 * Takes the score over to a rematch. Its seats are swapped, except that two at one screen go by their colours.
 * @param {AnyGame} game
 * @param {string} rematchId
 */
export function carrySeries(game, rematchId) {
  if (game.match.seats.length < 2) return;
  const wins = winsInSeries(game);
  note(rematchId, { winsBefore: game.match.yourSeats.length === 2 ? wins : wins.toReversed() });
}
