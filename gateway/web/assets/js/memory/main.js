// Memory's page.

import { Table } from "../table/page.js";
import { blankGame, seating } from "../table/setup.js";
import { range } from "../ui/dom.js";
import { clock, count, seconds } from "../ui/words.js";
import { MemoryBoard } from "./board.js";
import { advance, openIndexes } from "./reveal.js";
import { review } from "./review.js";

/** @param {import("../table/setup.js").Choices} choices */
function settings({ field }) {
  const sides = field("size") === "custom" ? [field("rows"), field("columns")] : field("size").split("x");
  const [rows, columns] = sides.map(Number);
  return { rows, columns, revealDelay: field("reveal") || "1s" };
}

/** @param {memoryv1.Game} game */
function pairsTaken({ pairCounts }) {
  return pairCounts.reduce((sum, pairs) => sum + pairs, 0);
}

/** @type {import("../table/page.js").Rules<memoryv1.Game>} */
const rules = {
  kind: "memory",
  movesLabel: "Moves",
  request: (choices) => ({ ...settings(choices), ...seating(choices) }),

  preview(choices) {
    const { rows, columns } = settings(choices);
    /** @type {memoryv1.Card[]} */
    const cards = range(rows * columns).map(() => ({ value: 0, state: "CARD_STATE_HIDDEN" }));
    const unplayed = { moveCount: 0, pairCounts: [0, 0], legalIndexes: [], recentFlips: [] };
    return { ...blankGame(choices), ...unplayed, rows, columns, cards };
  },

  advance,
  previewPrompt: () => "Choose a grid, then start.",

  prompt(game) {
    const open = openIndexes(game).map((index) => game.cards[index].value);
    if (open.length < 2 || open.includes(0)) return open.length === 0 ? "Turn a card." : "Find its twin.";
    return open[0] === open[1] ? "A pair!" : "Not a pair. Remember them.";
  },

  figures: (game, age) => [
    ["Moves", game.moveCount],
    ["Time", clock(seconds(game.elapsed) + age)],
    ["Pairs left", Math.floor(game.cards.length / 2) - pairsTaken(game)],
  ],

  seatNote: (game, seat) => String(game.pairCounts[seat]),

  ending(game) {
    const { pairCounts, moveCount, cards } = game;
    if (pairCounts.length === 1) return `${count(pairCounts[0], "pair")} found in ${count(moveCount, "move")}.`;
    const tally = `${count(Math.max(...pairCounts), "pair")} to ${Math.min(...pairCounts)}.`;
    return pairsTaken(game) * 2 === cards.length ? tally : `${tally} Ten turns passed with nothing new.`;
  },

  review,
};

new Table(rules, MemoryBoard).start();
