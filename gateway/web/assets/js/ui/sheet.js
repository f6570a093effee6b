// Tables of figures, lists that come in pages, and the filters above them.

import { byIdAs, h, set } from "./dom.js";
import { t } from "./lines.js";
import { actionButton } from "./notices.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} caption
 * @param {string[]} headings
 * @param {HTMLElement} body
 * @param {"" | "ranking" | "stacked"} [onPhones] What makes a wide table fit: a ranking drops columns, and the other stacks them.
 */
export function drawSheet(caption, headings, body, onPhones = "") {
  const head = h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading))));
  // A stacked table has no row of headings, and shows each figure's name beside it instead.
  for (const cell of body.querySelectorAll("td")) cell.dataset.name = headings[cell.cellIndex];
  return h("div", { class: `card sheet ${onPhones}` }, h("table", {}, h("caption", {}, caption), head, body));
}

/**
 * @param {Child | Child[]} heading
 * @param {Child[]} cells
 */
export function drawRow(heading, cells) {
  return h("tr", {}, h("th", { scope: "row" }, heading), cells.map((cell) => h("td", {}, cell)));
}

/**
 * A player's row on a leaderboard or a ladder.
 * @param {number} rank
 * @param {playersv1.Player} player
 * @param {boolean} mine
 * @param {Child[]} cells
 */
export function drawRankedRow(rank, player, mine, cells) {
  const name = h("span", {}, h("bdi", {}, player.displayName || t("seat.guest")), mine && ` ${t("leaderboard.you")}`);
  const who = h("span", { class: "ranked" }, h("span", { class: "rank", "data-rank": rank }, rank), name);
  return set(drawRow(who, cells), { "aria-current": mine });
}

/**
 * @param {string} message
 * @param {string} invitation
 * @param {string} href
 */
export function drawEmpty(message, invitation, href) {
  return h("div", { class: "card empty" }, h("p", {}, message), h("a", { class: "button primary", href }, invitation));
}

/**
 * A button that adds the next page to a list, and goes when there is none.
 * @param {string} pageToken
 * @param {(pageToken: string) => Promise<string>} addPage Returns the token after that page.
 */
export function moreButton(pageToken, addPage) {
  const more = async () => {
    pageToken = await addPage(pageToken);
    button.hidden = !pageToken;
  };
  const button = actionButton(t("list.more"), more, { id: "more", hidden: !pageToken });
  return button;
}

/**
 * Keeps the page's filters in its address, and calls back with them now and at each change.
 * @param {Record<string, string>} defaults
 * @param {(filters: Record<string, string>) => void} show
 */
export function followFilters(defaults, show) {
  const form = byIdAs("filters", HTMLFormElement);
  for (const wanted of [new URLSearchParams(defaults), new URLSearchParams(location.search)]) {
    for (const input of form.querySelectorAll("input")) input.checked ||= wanted.get(input.name) === input.value;
  }
  const chosen = () => Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  form.addEventListener("change", () => {
    history.replaceState(null, "", `?${new URLSearchParams(chosen())}`);
    show(chosen());
  });
  show(chosen());
}
