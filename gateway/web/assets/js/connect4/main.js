// Connect 4's page. The empty board is playable: the first disc starts the game.

import { Table } from "../table/page.js";
import { winsInSeries } from "../table/series.js";
import { blankGame, seating } from "../table/setup.js";
import { t } from "../ui/lines.js";
import { Connect4Board } from "./board.js";
import { SIDES, positionOf } from "./discs.js";
import { dropsLeft, isWinMissed } from "./puzzle.js";
import { playFrom, review } from "./review.js";

/** @param {import("../table/setup.js").Choices} choices */
function size({ field }) {
  const [columns, rows] = field("size").split("x").map(Number);
  return { columns, rows };
}

/** @type {import("../table/page.js").Rules<connect4v1.Game>} */
const rules = {
  kind: "connect4",
  movesLabel: t("connect4.discs"),
  sides: SIDES,
  playablePreview: true,
  request: (choices) => ({ ...size(choices), ...seating(choices) }),
  settingsOf: ({ columns, rows }) => ({ columns, rows }),

  preview(choices) {
    const unplayed = { moves: [], openingLength: 0, grid: [], legalColumns: [], winningCells: [], winIn: 0 };
    return { ...blankGame(choices, 2), ...size(choices), ...unplayed };
  },

  position: positionOf,
  retry: (game) => playFrom(game, game.moves.slice(0, game.openingLength)),

  previewPrompt({ match: { yourSeats } }) {
    if (yourSeats.length === 2) return t("connect4.prompt.two-here");
    return t(yourSeats.includes(0) ? "connect4.prompt.begin" : "connect4.prompt.computer-opens");
  },

  prompt(game) {
    if (!game.winIn) return t("connect4.prompt.move");
    return isWinMissed(game) ? t("connect4.prompt.missed", { count: game.winIn }) : t("connect4.prompt.puzzle", { count: dropsLeft(game) });
  },

  figures: () => [],
  seatNote: (game, seat) => (game.id && !game.match.daily ? String(winsInSeries(game)[seat]) : ""),

  ending({ winningCells, winIn, moves }) {
    if (winningCells.length > 0) return t("connect4.ending.line", { column: moves[moves.length - 1] });
    return winIn ? t("connect4.ending.late", { count: winIn }) : t("connect4.ending.full");
  },

  review,
};

new Table(rules, Connect4Board).start();
