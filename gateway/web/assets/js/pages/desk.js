// The editor's desk: a realm's coming daily puzzles, how the past ones went, and the settings by which they are drawn.

import { drawCalendar } from "../desk/calendar.js";
import { drawSettings } from "../desk/settings.js";
import { drawStatistics } from "../desk/statistics.js";
import { facts } from "../facts.js";
import { findEditorToken, keepEditorToken } from "../net/editor.js";
import { host } from "../net/host.js";
import { byId, byIdAs, fill } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { t } from "../ui/lines.js";
import { load } from "../ui/notices.js";
import { followFilters } from "../ui/sheet.js";

/**
 * What the desk needs to know of a game: the exports of its desk.js.
 * @typedef {object} GameAtDesk
 * @property {Kind} kind
 * @property {{label: string, settings: object}[]} choices The settings with which a puzzle can be drawn.
 * @property {(game: any) => Element} drawPuzzle
 * @property {(game: any) => string} describe
 * @property {string} [ownPuzzlesNote] How one's own puzzles are written, in a game that takes them.
 * @property {boolean} [numbersColumns] Whether they name columns, which may count from 0 or from 1.
 */

const VIEWS = { calendar: drawCalendar, statistics: drawStatistics, settings: drawSettings };

let chosen = { game: "", view: "" };
let signedIn = Boolean(host?.hasTokenSource) || findEditorToken();
/** Whether the view on the page was drawn whole, so that a new token can go on with what the editor had typed. */
let drawn = false;

startHeader();
addEventListener("editorrefused", () => askForToken(t("desk.refused")));
// A link may be for another realm, so nothing of the old view is kept.
addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  keepEditorToken(byIdAs("token", HTMLInputElement).value.trim());
  signIn();
});
followFilters({ game: facts.games[0] }, ({ game, view }) => {
  chosen = { game, view };
  if (signedIn) showView();
  else askForToken(t("desk.needs-token"));
});

function showView() {
  const { game, view } = chosen;
  byId("desk").hidden = drawn = false;
  load(byId("content"), async () => {
    const parts = await VIEWS[/** @type {keyof typeof VIEWS} */ (view)](await import(`../${game}/desk.js`));
    drawn = true;
    return parts;
  });
}

/** @param {string} why */
function askForToken(why) {
  fill(byId("sign-in-note"), why);
  byId("desk").hidden = true;
  byId("sign-in").hidden = signedIn = false;
}

function signIn() {
  byIdAs("sign-in", HTMLFormElement).reset();
  byId("sign-in").hidden = signedIn = true;
  byId("desk").hidden = false;
  if (!drawn) showView();
}
