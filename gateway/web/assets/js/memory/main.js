// Memory's page.

import { Table } from "../table/page.js";
import { blankGame, seating } from "../table/setup.js";
import { range } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { clock, seconds } from "../ui/words.js";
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
  movesLabel: t("figure.moves"),
  request: (choices) => ({ ...settings(choices), ...seating(choices) }),
  settingsOf: ({ rows, columns, revealDelay }) => ({ rows, columns, revealDelay }),

  preview(choices) {
    const { rows, columns } = settings(choices);
    /** @type {memoryv1.Card[]} */
    const cards = range(rows * columns).map(() => ({ value: 0, state: "CARD_STATE_HIDDEN" }));
    const unplayed = { moveCount: 0, pairCounts: [0, 0], legalIndexes: [], recentFlips: [] };
    return { ...blankGame(choices), ...unplayed, rows, columns, cards };
  },

  advance,
  position: (game) => [game.moveCount, openIndexes(game)].join(),
  previewPrompt: () => t("memory.prompt.setup"),

  prompt(game) {
    const open = openIndexes(game).map((index) => game.cards[index].value);
    if (open.length < 2 || open.includes(0)) return t(open.length === 0 ? "memory.prompt.first" : "memory.prompt.second");
    return t(open[0] === open[1] ? "memory.prompt.pair" : "memory.prompt.miss");
  },

  figures: (game, age) => [
    [t("figure.moves"), game.moveCount],
    [t("figure.time"), clock(seconds(game.elapsed) + age)],
    [t("memory.pairs-left"), Math.floor(game.cards.length / 2) - pairsTaken(game)],
  ],

  seatNote: (game, seat) => String(game.pairCounts[seat]),

  ending(game) {
    const { pairCounts, moveCount, cards } = game;
    if (pairCounts.length === 1) return t("memory.ending.alone", { count: pairCounts[0], moves: moveCount });
    const tally = t("memory.ending.tally", { count: Math.max(...pairCounts), fewer: Math.min(...pairCounts) });
    return pairsTaken(game) * 2 === cards.length ? tally : `${tally} ${t("memory.ending.stalled")}`;
  },

  review,
};

new Table(rules, MemoryBoard).start();
