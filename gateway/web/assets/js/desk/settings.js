// The settings with which each weekday's puzzle is drawn, and the realm's own.

import { ask, read } from "../net/api.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { actionButton, toast } from "../ui/notices.js";
import { weekdayName } from "../ui/words.js";

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/** @param {import("../pages/desk.js").GameAtDesk} game */
export async function drawSettings({ kind, choices }) {
  const path = `/v1/${kind}/weekdays`;
  /** @type {[{weekdays?: Record<string, object | null>}, playersv1.GetRealmResponse, playersv1.GetTodayResponse]} */
  const [{ weekdays }, { realm }, { timeZone }] = await Promise.all([read(path), read("/v1/realm"), read("/v1/today")]);

  const menus = WEEKDAYS.map((weekday) => drawMenu(weekday, choices, weekdays?.[weekday] ?? {}));
  const save = async () => {
    await ask("PUT", path, Object.fromEntries(menus.map(({ name, value }) => [name, JSON.parse(value)])));
    toast(t("desk.saved"));
  };
  const fact = (/** @type {string} */ name, /** @type {string | undefined} */ value) => [h("dt", {}, name), h("dd", {}, h("bdi", {}, value || "–"))];
  return h(
    "div",
    { class: "halves" },
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, t("desk.weekdays")),
      h("p", {}, t("desk.weekdays-note")),
      menus.map((menu, at) => h("label", { class: "field weekday" }, weekdayName(at, "long"), menu)),
      actionButton(t("desk.save"), save, { id: "save-weekdays", class: "button primary" }),
    ),
    h(
      "section",
      { id: "realm", class: "card stack" },
      h("h2", {}, t("desk.realm")),
      h("dl", { class: "facts" }, fact(t("desk.realm-name"), realm?.displayName), fact(t("desk.realm-link"), realm?.link), fact(t("desk.realm-zone"), timeZone)),
      h("small", {}, t("desk.realm-note")),
    ),
  );
}

/**
 * A menu whose values are settings as JSON. Settings that a backend gave, and that it lacks, become one more choice.
 * @param {string} weekday
 * @param {{label: string, settings: object}[]} choices
 * @param {object} present
 */
function drawMenu(weekday, choices, present) {
  const offered = [{ label: t("desk.default"), settings: {} }, ...choices];
  if (!offered.some(({ settings }) => asText(settings) === asText(present))) offered.push({ label: t("desk.custom"), settings: present });
  const options = offered.map(({ label, settings }) => h("option", { value: asText(settings), selected: asText(settings) === asText(present) }, label));
  return h("select", { name: weekday }, options);
}

/**
 * The same text for the same settings: the API writes out fields that were never set, and those are dropped.
 * @param {object} settings
 */
function asText(settings) {
  const isSet = (/** @type {unknown} */ value) => value !== null && !/^$|_UNSPECIFIED$/.test(String(value));
  return JSON.stringify(Object.fromEntries(Object.entries(settings).filter(([, value]) => isSet(value)).sort()));
}
