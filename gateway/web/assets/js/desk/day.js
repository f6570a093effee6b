// One day at the desk: its puzzle, a try at it, and the ways to replace it.

import { gameUrl } from "../games.js";
import { ask, read, write } from "../net/api.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { actionButton, confirmFirst, toast } from "../ui/notices.js";
import { dayName } from "../ui/words.js";
import { drawSupply } from "./supply.js";

/** @import { GameAtDesk } from "../pages/desk.js" */
/** @typedef {Omit<sudokuv1.Daily, "game"> & {game?: unknown}} Daily */

const TONES = { fixed: "fair", chosen: "good", drawn: "plain" };

/** @param {Kind} kind */
export function dailiesPath(kind) {
  return `/v1/${kind}/dailies`;
}

/**
 * @param {Daily} daily
 * @returns {keyof typeof TONES}
 */
export function stateOf({ begun, chosen }) {
  if (begun) return "fixed";
  return chosen ? "chosen" : "drawn";
}

/**
 * @param {GameAtDesk} game
 * @param {string} date
 * @param {() => Promise<void>} showAgain
 */
export async function drawDay(game, date, showAgain) {
  const path = `${dailiesPath(game.kind)}/${date}`;
  /** @type {{daily: Daily}} */
  const { daily } = await read(path);
  const state = stateOf(daily);
  const tryIt = async () => location.assign(gameUrl(game.kind, (await write(`${path}:try`)).game.id));
  return [
    h("div", { class: "day-head" }, h("h2", {}, dayName(date)), h("span", { class: `badge ${TONES[state]}` }, t(`desk.state.${state}`))),
    h("div", { id: "preview", class: "preview" }, game.drawPuzzle(daily.game), h("p", {}, game.describe(daily.game))),
    actionButton(t("desk.try"), tryIt, { id: "try", class: "button primary" }),
    daily.begun ? h("p", { id: "fixed" }, t("desk.fixed")) : drawReplacing(game, daily, path, showAgain),
    !daily.begun && Boolean(game.ownPuzzlesNote) && drawSupply(game, dailiesPath(game.kind), date, showAgain),
  ];
}

/**
 * @param {GameAtDesk} game
 * @param {Daily} daily
 * @param {string} path
 * @param {() => Promise<void>} showAgain
 */
function drawReplacing({ choices }, { chosen }, path, showAgain) {
  const options = choices.map(({ label }, index) => h("option", { value: index }, label));
  const menu = h("select", { name: "replacement" }, h("option", { value: "" }, t("desk.as-weekday")), options);
  const replace = async () => {
    if (chosen && !(await confirmFirst(t("desk.replace-question"), t("desk.replace")))) return;
    // A refusal may mean that a reader has just begun the day, which the card should then show.
    await (menu.value ? ask("PUT", path, choices[Number(menu.value)].settings) : ask("DELETE", path)).finally(showAgain);
    toast(t("desk.replaced"));
    document.getElementById("replace")?.focus();
  };
  const field = h("label", { class: "field" }, t("desk.draw-another"), menu);
  return h("div", { class: "fields" }, field, actionButton(t("desk.replace"), replace, { id: "replace" }));
}
