// The strip above a board: who plays, whose turn it is, and the game's running figures.

import { byId, h, redraw } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { clock } from "../ui/words.js";
import { isBot, isMyTurn, isOver, seatName } from "./match.js";

const HURRY_SECONDS = 10;

/** @typedef {[label: string, value: string | number]} Figure */

/**
 * @template {AnyGame} G
 * @param {import("./page.js").Rules<G>} rules
 * @param {G} game
 * @param {number} age The seconds since the game was fetched.
 */
export function drawScoreboard(rules, game, age) {
  const { seats, turnSeat, turnDeadline } = game.match;
  const shown = seats.map((_, seat) => ({
    name: seatName(game, seat, rules.sides),
    note: rules.seatNote?.(game, seat) ?? "",
    toMove: seat === turnSeat && Boolean(game.id || rules.playablePreview),
  }));
  redraw(byId("seats"), shown, () => (shown.length < 2 ? [] : shown.map(drawSeat)));

  const figures = rules.figures(game, age);
  const secondsLeft = turnDeadline ? (Date.parse(turnDeadline) - Date.now()) / 1000 : Infinity;
  if (turnDeadline) figures.push([t("turn.clock"), clock(secondsLeft)]);
  byId("figures").classList.toggle("hurry", isMyTurn(game) && secondsLeft < HURRY_SECONDS);
  redraw(byId("figures"), figures, () => figures.map(drawFigure));

  const status = describeTurn(rules, game);
  redraw(byId("status"), status, () => status);
}

/** @param {Figure} figure */
export function drawFigure([label, value]) {
  return h("div", { class: "figure" }, h("dt", {}, label), h("dd", { "data-figure": label }, value));
}

/**
 * @param {{name: string, note: string, toMove: boolean}} seat
 * @param {number} index
 */
function drawSeat({ name, note, toMove }, index) {
  return h(
    "li",
    { class: "seat", "aria-current": toMove },
    h("span", { class: "token", "data-seat": index }),
    h("bdi", { class: "seat-name" }, name),
    note && h("b", { class: "seat-note" }, note),
  );
}

/**
 * @template {AnyGame} G
 * @param {import("./page.js").Rules<G>} rules
 * @param {G} game
 */
function describeTurn(rules, game) {
  const { seats, yourSeats, turnSeat = 0 } = game.match;
  if (!game.id) return rules.previewPrompt(game);
  if (isOver(game)) return t("turn.over");
  if (game.state === "STATE_WAITING") return t("turn.waiting-to-join");
  if (isBot(seats[turnSeat])) return t("turn.computer");
  const name = seatName(game, turnSeat, rules.sides);
  if (!isMyTurn(game)) return t("turn.waiting-for", { name });
  if (seats.length === 1) return rules.prompt(game);
  return `${yourSeats.length === 2 ? t("turn.of", { name }) : t("turn.yours")}. ${rules.prompt(game)}`;
}
