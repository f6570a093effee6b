// Questions about a game's seats and turn.

import { botName } from "../games.js";
import { t } from "../ui/lines.js";
import { isolated } from "../ui/words.js";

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
export function seatName({ match }, index, sides) {
  const seat = match.seats[index];
  if (match.yourSeats.length === 2) return sides?.[index] ?? t("seat.numbered", { number: index + 1 });
  if (match.yourSeats.includes(index)) return t("seat.you");
  if (isBot(seat)) return botName(seat.botLevel);
  if (seat.deleted) return t("seat.former");
  if (seat.waiting && seat.anyone) return t("seat.somebody");
  return isolated(seat.displayName) || t(seat.waiting ? "seat.friend" : "seat.guest");
}

/**
 * A line about a seat. Most languages word it differently for the reader's own, which is the key with ".you".
 * @param {string} key
 * @param {AnyGame} game
 * @param {number} index
 * @param {string[]} [sides]
 */
export function aboutSeat(key, game, index, sides) {
  const { yourSeats } = game.match;
  return yourSeats.length === 1 && yourSeats[0] === index ? t(`${key}.you`) : t(key, { name: seatName(game, index, sides) });
}

/**
 * Whether the game waits for the viewer to accept it.
 * @param {AnyGame} game
 */
export function isInvited({ state, match }) {
  return state === "STATE_WAITING" && match.yourSeats.every((seat) => match.seats[seat].waiting);
}

/**
 * Whether the game waits to be paired with anyone, or ended while it did.
 * @param {AnyGame} game
 */
export function isSeek({ match }) {
  return !match.startTime && match.seats.some((seat) => seat.anyone);
}

/** @param {AnyGame} game */
export function isSeeking(game) {
  return game.state === "STATE_WAITING" && isSeek(game);
}

/**
 * Who has sent an invitation.
 * @param {AnyGame} game
 */
export function hostName({ match }) {
  return isolated(match.seats.find((seat) => !seat.waiting)?.displayName ?? "") || t("seat.somebody");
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
