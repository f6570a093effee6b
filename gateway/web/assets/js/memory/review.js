// A finished game of Memory, move by move.

import { seatName } from "../table/match.js";
import { lookBack } from "../table/review.js";
import { range } from "../ui/dom.js";
import { count, place } from "../ui/words.js";
import { faceName } from "./faces.js";

/** @type {Record<memoryv1.Lapse, [grade: string, comment: string]>} */
const LAPSES = {
  LAPSE_UNSPECIFIED: ["Avoidable", "There was a better choice"],
  LAPSE_FORGOT_PARTNER: ["Forgot the twin", "The first card’s twin had been seen"],
  LAPSE_LEFT_PAIR: ["Left a pair", "A pair had been seen, and was there to take"],
  LAPSE_REPEATED_CARD: ["Seen before", "A flip went to a card already seen"],
};

/**
 * @param {memoryv1.Game} game
 * @returns {Promise<import("../table/review.js").Review<memoryv1.Game>>}
 */
export async function review(game) {
  /** @type {[memoryv1.ReviewGameResponse, memoryv1.ExportGameResponse]} */
  const [{ review }, { replay }] = await Promise.all([
    lookBack("memory", game, "review"),
    lookBack("memory", game, "export"),
  ]);
  const alone = game.match.seats.length === 1;
  /** @type {memoryv1.Card[]} */
  const table = replay.deck.map(() => ({ value: 0, state: "CARD_STATE_HIDDEN" }));

  const steps = range(Math.floor(replay.flips.length / 2)).map((move) => {
    const flips = replay.flips.slice(2 * move, 2 * move + 2);
    const miss = review.misses.find((miss) => miss.move === move + 1);
    const cards = [...table];
    for (const { index, value } of flips) {
      cards[index] = { value, state: "CARD_STATE_OPEN" };
      if (flips[0].value === flips[1].value) table[index] = { value, state: "CARD_STATE_REMOVED" };
    }
    return {
      title: `Move ${move + 1}${alone ? "" : ` · ${seatName(game, flips[0].seat)}`}`,
      ...judge(flips, miss, game.columns),
      game: /** @type {memoryv1.Game} */ ({ ...game, state: "STATE_ACTIVE", cards }),
      marked: miss?.knownIndexes ?? [],
    };
  });

  const misses = count(review.misses.length, "avoidable miss", "avoidable misses");
  const avoidable = `${count(game.moveCount, "move")}, with ${misses}.`;
  const perfect = ` A perfect memory needs ${review.optimalMeanMoves.toFixed(1)} moves on average for this grid.`;
  return { summary: alone ? avoidable + perfect : avoidable, steps };
}

/**
 * @param {memoryv1.Flip[]} flips
 * @param {memoryv1.Miss | undefined} miss
 * @param {number} columns
 * @returns {{grade: string, tone: import("../table/review.js").Tone, comment: string[]}}
 */
function judge([first, second], miss, columns) {
  if (first.value === second.value) {
    return { grade: "Pair", tone: "good", comment: [`Both cards are ${faceName(first.value)}.`] };
  }
  if (!miss) return { grade: "Fair miss", tone: "plain", comment: ["A perfect memory could have missed here too."] };
  const [grade, comment] = LAPSES[miss.lapse];
  const places = miss.knownIndexes.map((index) => place(index, columns));
  return { grade, tone: "bad", comment: [`${comment}: ${places.join(" and ")}.`] };
}
