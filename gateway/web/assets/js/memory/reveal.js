// The reveal: the moment for which both cards of a move stay up. Its end is no new version, so the page ends it.

import { seconds } from "../ui/words.js";

/** @param {memoryv1.Game} game */
export function openIndexes({ cards }) {
  return cards.flatMap((card, index) => (card.state === "CARD_STATE_OPEN" ? [index] : []));
}

/**
 * The seconds of the reveal that remain. The view's own times tell the server's clock, so the browser's may be
 * wrong; and since age counts from the view's arrival, the page never unlocks before the server does.
 * @param {memoryv1.Game} game
 * @param {number} age
 */
export function revealLeft({ revealEndTime, elapsed, match }, age) {
  if (!revealEndTime || !match.startTime) return 0;
  const rounding = 0.002;
  return (Date.parse(revealEndTime) - Date.parse(match.startTime)) / 1000 + rounding - seconds(elapsed) - age;
}

/**
 * @param {memoryv1.Game} game
 * @param {number} age
 * @returns {memoryv1.Game}
 */
export function advance(game, age) {
  if (!game.revealEndTime || revealLeft(game, age) > 0) return game;
  const [first, second] = openIndexes(game).map((index) => game.cards[index].value);
  /** @type {memoryv1.Card} */
  const after =
    first === second ? { value: first, state: "CARD_STATE_REMOVED" } : { value: 0, state: "CARD_STATE_HIDDEN" };
  const cards = game.cards.map((card) => (card.state === "CARD_STATE_OPEN" ? after : card));
  return { ...game, cards, revealEndTime: undefined };
}
