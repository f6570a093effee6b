// A finished game of Memory, move by move.

import { seatName } from "../table/match.js";
import { lookBack } from "../table/review.js";
import { range } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { place, tenths } from "../ui/words.js";
import { faceName } from "./faces.js";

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
      title: `${t("memory.review.step", { number: move + 1 })}${alone ? "" : ` · ${seatName(game, flips[0].seat)}`}`,
      ...judge(flips, miss, game.columns),
      game: /** @type {memoryv1.Game} */ ({ ...game, state: "STATE_ACTIVE", cards }),
      marked: miss?.knownIndexes ?? [],
    };
  });

  const avoidable = t("memory.review.misses", { moves: game.moveCount, count: review.misses.length });
  const perfect = ` ${t("memory.review.perfect", { moves: tenths(review.optimalMeanMoves) })}`;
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
    return { grade: t("memory.review.pair"), tone: "good", comment: [t("memory.review.both", { face: faceName(first.value) })] };
  }
  if (!miss) return { grade: t("memory.review.fair"), tone: "plain", comment: [t("memory.review.unavoidable")] };
  const places = miss.knownIndexes.map((index) => place(index, columns)).join("; ");
  return { grade: t(`memory.lapse.${miss.lapse}`), tone: "bad", comment: [t(`memory.lapse-comment.${miss.lapse}`, { places })] };
}
