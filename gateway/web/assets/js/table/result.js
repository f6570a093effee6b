// The card of a finished game.

import { h, range } from "../ui/dom.js";
import { actionButton, copy } from "../ui/notices.js";
import { clock } from "../ui/words.js";
import { isAgainstPerson, seatName } from "./match.js";
import { drawFigure } from "./scoreboard.js";

const CONFETTI = 24;

/**
 * @template {AnyGame} G
 * @param {import("./page.js").Rules<G>} rules
 * @param {G} game
 * @param {{playAgain: () => Promise<unknown>, review: () => void}} actions
 */
export function drawResult(rules, game, { playAgain, review }) {
  const { outcome, yourSeats, startTime, rematchId, ranked } = game.match;
  const played = Boolean(startTime);
  const won = yourSeats.includes(outcome?.winnerSeat ?? -1);
  const share = outcome?.shareText;
  return [
    won && confetti(),
    h("h2", { id: "result-title", tabindex: -1 }, headline(rules, game)),
    h("p", {}, howItEnded(rules, game)),
    played && h("dl", { class: "figures" }, figures(rules, game).map(drawFigure)),
    rematchId && isAgainstPerson(game) ? h("p", { id: "rematch", role: "status" }, "A rematch is on offer.") : null,
    yourSeats.length > 0 && actionButton("Play again", playAgain, { id: "play-again", class: "button primary wide" }),
    h(
      "div",
      { class: "buttons" },
      played && h("button", { id: "open-review", class: "button", onclick: review }, "Review"),
      played && share ? h("button", { class: "button", onclick: () => copy(share, "Result") }, "Share") : null,
      ranked && h("a", { class: "button", href: `/leaderboard?game=${rules.kind}` }, "Leaderboard"),
    ),
  ];
}

/**
 * @template {AnyGame} G
 * @param {import("./page.js").Rules<G>} rules
 * @param {G} game
 */
function headline(rules, game) {
  const { outcome, seats } = game.match;
  if (outcome?.ending === "ENDING_CANCELLED") return "Game cancelled";
  if (outcome?.ending === "ENDING_ABANDONED") return "Game expired";
  const winner = outcome?.winnerSeat;
  if (seats.length === 1) return winner === 0 ? "Solved!" : "Not this time";
  if (winner === undefined) return "It’s a draw";
  const name = seatName(game, winner, rules.sides);
  return name === "You" ? "You win!" : `${name} wins`;
}

/**
 * @template {AnyGame} G
 * @param {import("./page.js").Rules<G>} rules
 * @param {G} game
 */
function howItEnded(rules, game) {
  const { outcome, seats } = game.match;
  const loser = seatName(game, seats.length === 2 && outcome?.winnerSeat === 0 ? 1 : 0, rules.sides);
  switch (outcome?.ending) {
    case "ENDING_RESIGNED":
      return `${loser} gave up.`;
    case "ENDING_TIMED_OUT":
      return `${loser} ran out of time.`;
    case "ENDING_CANCELLED":
      return "It ended before it began, and counts for nobody.";
    case "ENDING_ABANDONED":
      return "Nobody moved for a long time.";
    default:
      return rules.ending(game);
  }
}

/**
 * @template {AnyGame} G
 * @param {import("./page.js").Rules<G>} rules
 * @param {G} game
 * @returns {import("./scoreboard.js").Figure[]}
 */
function figures(rules, { match }) {
  const seat = match.yourSeats.length === 1 ? match.yourSeats[0] : (match.outcome?.winnerSeat ?? 0);
  const standing = match.outcome?.standings[seat];
  const milliseconds = Date.parse(match.endTime ?? "") - Date.parse(match.startTime ?? "");
  return [
    ["Score", standing?.score ?? 0],
    [rules.movesLabel, standing?.moveCount ?? 0],
    ["Time", clock(milliseconds / 1000)],
    ["Hints", match.seats[seat].hintCount],
  ];
}

function confetti() {
  const piece = (/** @type {number} */ index) =>
    h("i", { "--across": index / CONFETTI, "--hue": index * 67, "--lag": Math.random() });
  return h("div", { class: "confetti", "aria-hidden": true }, range(CONFETTI).map(piece));
}
