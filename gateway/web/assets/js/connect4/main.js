// Connect 4's page. The empty board is playable: the first disc starts the game.

import { Table } from "../table/page.js";
import { blankGame, seating } from "../table/setup.js";
import { count } from "../ui/words.js";
import { Connect4Board } from "./board.js";
import { SIDES } from "./discs.js";
import { review } from "./review.js";

/** @param {import("../table/setup.js").Choices} choices */
function size({ field }) {
  const [columns, rows] = field("size").split("x").map(Number);
  return { columns, rows };
}

/** @param {connect4v1.Game} game */
function dropsLeft({ winIn, moves, openingLength }) {
  return winIn - Math.ceil((moves.length - openingLength) / 2);
}

/** @type {import("../table/page.js").Rules<connect4v1.Game>} */
const rules = {
  kind: "connect4",
  movesLabel: "Discs",
  sides: SIDES,
  playablePreview: true,
  request: (choices) => ({ ...size(choices), ...seating(choices) }),

  preview(choices) {
    const unplayed = { moves: [], openingLength: 0, grid: [], legalColumns: [], winningCells: [], winIn: 0 };
    return { ...blankGame(choices, 2), ...size(choices), ...unplayed };
  },

  previewPrompt: ({ match }) => (match.yourSeats.includes(0) ? "Drop a disc to begin." : "The computer will open."),
  prompt: (game) => (game.winIn ? `Win within ${count(dropsLeft(game), "drop")}.` : "Choose a column."),
  figures: () => [],

  ending({ winningCells, winIn, moves }) {
    if (winningCells.length > 0) return `Four in a line, with disc number ${moves.length}.`;
    return winIn ? `The win had to come within ${count(winIn, "drop")}.` : "The board is full.";
  },

  review,
};

new Table(rules, Connect4Board).start();
