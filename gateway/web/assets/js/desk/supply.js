// An editor's own puzzles, pasted or from a file. The server reads and rates them first, and stores them once the
// editor has seen which days they would take.

import { ask, read } from "../net/api.js";
import { Refusal } from "../net/http.js";
import { fill, h, reveal } from "../ui/dom.js";
import { inEnglish, t } from "../ui/lines.js";
import { actionButton, toast } from "../ui/notices.js";
import { dayName, explain } from "../ui/words.js";

/** @import { Daily } from "./day.js" */

const MOST_BYTES = 1 << 20;

/**
 * @param {import("../pages/desk.js").GameAtDesk} game
 * @param {string} path That of the game's dailies.
 * @param {string} firstDate
 * @param {() => Promise<void>} showAgain
 */
export function drawSupply(game, path, firstDate, showAgain) {
  const text = h("textarea", { id: "own-text", rows: 4, spellcheck: "false" });
  const file = h("input", { id: "own-file", type: "file", hidden: true });
  const fromZero = h("input", { id: "from-zero", type: "checkbox", role: "switch" });
  const verdict = h("div", { id: "own-verdict", class: "stack", role: "status" });

  const check = async (/** @type {Blob} */ puzzles) => {
    const waiting = h("p", { class: "loading" }, t("desk.checking"));
    fill(verdict, waiting);
    const parts = await propose(puzzles).catch(drawFault);
    if (waiting.isConnected) reveal(fill(verdict, parts));
  };
  const propose = async (/** @type {Blob} */ puzzles) => {
    if (puzzles.size > MOST_BYTES) throw new Error(t("desk.too-large"));
    const request = { firstDate, file: await toBase64(puzzles), firstColumn: fromZero.checked ? 0 : undefined };
    /** @type {{dailies: Daily[]}} */
    const { dailies } = await ask("POST", `${path}:import`, { ...request, validateOnly: true });
    /** @type {{dailies: Daily[]}} */
    const { dailies: present } = await read(path, { firstDate, lastDate: dailies.at(-1)?.date ?? "" });
    const count = dailies.length;
    const overwritten = present.filter(({ chosen }) => chosen).length;
    const store = async () => {
      await ask("POST", `${path}:import`, request);
      await showAgain();
      toast(t("desk.scheduled", { count }));
    };
    return [
      count === 1 && h("div", { class: "preview" }, game.drawPuzzle(dailies[0].game)),
      h("ol", { class: "proposed" }, dailies.map((daily) => h("li", {}, h("b", {}, dayName(daily.date, "short")), game.describe(daily.game)))),
      overwritten > 0 && h("p", { class: "error" }, t("desk.overwrites", { count: overwritten })),
      actionButton(t("desk.schedule", { count }), store, { id: "schedule", class: "button primary" }),
    ];
  };

  for (const input of [text, fromZero]) input.addEventListener("input", () => fill(verdict));
  file.addEventListener("change", () => {
    if (file.files?.[0]) check(file.files[0]);
    // The same file, mended, must count as a change.
    file.value = "";
  });
  const form = h(
    "div",
    { class: "stack" },
    h("p", {}, t("desk.own-note")),
    h("label", { class: "field" }, game.ownPuzzlesNote, text),
    game.numbersColumns && h("label", { class: "switch" }, fromZero, t("desk.from-zero")),
    h(
      "div",
      { class: "buttons" },
      h("button", { id: "check-own", class: "button", onclick: () => check(new Blob([text.value])) }, t("desk.check")),
      h("button", { class: "button", onclick: () => file.click() }, t("desk.choose-file")),
    ),
    file,
    verdict,
  );
  return h("details", { id: "own", class: "own" }, h("summary", {}, t("desk.own")), form);
}

/**
 * Only the server's own sentence names the line at fault, so it is shown in every language.
 * @param {unknown} error
 */
function drawFault(error) {
  const sentence = explain(error);
  const original = !inEnglish && error instanceof Refusal && !sentence.includes(error.message) && ` (${error.message})`;
  return h("p", { class: "error" }, sentence, original);
}

/**
 * The bytes go as they were saved, since the server knows their encodings and formats.
 * @param {Blob} blob
 */
async function toBase64(blob) {
  return btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}
