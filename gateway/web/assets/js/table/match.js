// Questions about a game's seats and turn.

import { botName } from "../games.js";

/** @param {matchv1.Seat} seat */
export function isBot(seat) {
  return seat.botLevel !== "LEVEL_UNSPECIFIED";
}

/** @param {AnyGame} game */
export function isOver(game) {
  return game.state === "STATE_FINISHED";
}

/** @param {AnyGame} game */
export function isMyTurn({ state, match }) {
  return state === "STATE_ACTIVE" && match.yourSeats.includes(match.turnSeat ?? -1);
}

/**
 * Whether the viewer faces another person, who sits at another screen.
 * @param {AnyGame} game
 */
export function isAgainstPerson({ match }) {
  return match.seats.length === 2 && match.yourSeats.length === 1 && !match.seats.some(isBot);
}

/**
 * @param {AnyGame} game
 * @param {number} index
 * @param {string[]} [sides] What the game calls its seats when one player holds both.
 */
export function seatName({ match }, index, sides = ["Player 1", "Player 2"]) {
  const seat = match.seats[index];
  if (match.yourSeats.length === 2) return sides[index];
  if (match.yourSeats.includes(index)) return "You";
  if (isBot(seat)) return botName(seat.botLevel);
  if (seat.deleted) return "A former player";
  return seat.displayName || (seat.waiting ? "Your friend" : "Guest");
}

/**
 * The game with the turn passed on, as it will be after most moves.
 * @template {AnyGame} G
 * @param {G} game
 * @returns {G}
 */
export function passTurn(game) {
  const { match } = game;
  return { ...game, match: { ...match, turnSeat: ((match.turnSeat ?? 0) + 1) % match.seats.length } };
}
