// The form that starts a game. It remembers the settings of the last one.

import { facts } from "../facts.js";
import { recall, remember } from "../storage.js";
import { byIdAs } from "../ui/dom.js";

/**
 * The form's choices. The game reads its own settings with `field`.
 * @typedef {object} Choices
 * @property {(name: string) => string} field A field's value; empty if it is off or hidden.
 * @property {"none" | "computer" | "friend" | "anyone" | "screen"} opponent
 */

const form = byIdAs("setup", HTMLFormElement);
const SETTINGS_KEY = `settings-${facts.game}`;
const RATED_TURN_LIMIT = "120s";
const INVITATION_LIFE = "86400s";

/** The seats of "Play someone". They are always rated, so that all who seek a game's settings can meet. */
export const SEEK = { match: { seats: [{ me: true }, { anyone: true }], rated: true, waitLimit: "10s" } };

/**
 * @param {object} handlers
 * @param {() => void} handlers.onChange
 * @param {(choices: Choices, button: HTMLElement) => void} handlers.onStart
 */
export function startSetup({ onChange, onStart }) {
  form.addEventListener("input", () => {
    showRelevantFields();
    onChange();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter ?? form;
    onStart(readChoices(button.getAttribute("value")), button);
  });
  restore(recall(SETTINGS_KEY) ?? {});
}

/**
 * @param {string | null} [opponent] The opponent that a button stands for, in place of the form's.
 * @returns {Choices}
 */
export function readChoices(opponent) {
  const data = new FormData(form);
  const field = (/** @type {string} */ name) => String(data.get(name) ?? "");
  return { field, opponent: /** @type {Choices["opponent"]} */ (opponent || field("opponent") || "none") };
}

export function rememberSettings() {
  const chosen = controls().filter((control) => control.type !== "radio" || isChecked(control));
  const valueOf = (/** @type {Control} */ control) => (control.type !== "checkbox" || isChecked(control) ? control.value : "");
  remember(SETTINGS_KEY, Object.fromEntries(chosen.map((control) => [control.name, valueOf(control)])));
}

/**
 * Sets some of the form's fields. A value that a field no longer offers is ignored.
 * @param {Record<string, string>} settings
 */
export function restore(settings) {
  for (const control of controls().filter(({ name }) => name in settings)) {
    const wanted = settings[control.name];
    if (control instanceof HTMLSelectElement) {
      if ([...control.options].some(({ value }) => value === wanted)) control.value = wanted;
    } else if (control.type === "checkbox" || control.value === wanted) {
      control.checked = control.value === wanted;
    }
  }
  showRelevantFields();
}

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

function controls() {
  return [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
}

/** @param {Control} control */
function isChecked(control) {
  return control.matches(":checked");
}

/**
 * The part of a request that seats the opponent.
 * @param {Choices} choices
 * @param {boolean} [opponentFirst]
 */
export function seating({ field, opponent }, opponentFirst = field("first") === "them") {
  if (opponent === "computer") return { bot: { level: field("level"), movesFirst: opponentFirst } };
  if (opponent === "none") return {};
  if (opponent === "screen") return { match: { seats: [{ me: true }, { me: true }] } };
  if (opponent === "anyone") return SEEK;
  const seats = [{ me: true }, { open: true }];
  const terms = { turnLimit: field("turn-limit") || undefined, rated: Boolean(field("rated")), waitLimit: INVITATION_LIFE };
  return { match: { seats: opponentFirst ? seats.reverse() : seats, ...terms } };
}

/** The seats of a game against the computer, at the form's level even while that field is hidden. */
export function botSeating() {
  return { bot: { level: controls().find(({ name }) => name === "level")?.value } };
}

/**
 * What all games have in common before the server has made them.
 * @param {Choices} choices
 * @param {number} [ownSeats] The seats that the player holds when there is no opponent.
 * @returns {AnyGame}
 */
export function blankGame({ field, opponent }, ownSeats = 1) {
  /** @type {matchv1.Seat} */
  const person = {
    playerId: "",
    user: "",
    displayName: "",
    botLevel: "LEVEL_UNSPECIFIED",
    waiting: false,
    anyone: false,
    deleted: false,
    hintCount: 0,
  };
  let seats = Array.from({ length: opponent === "screen" ? 2 : ownSeats }, () => person);
  if (opponent === "computer") {
    seats = [person, { ...person, botLevel: /** @type {matchv1.Level} */ (field("level")) }];
    if (field("first") === "them") seats.reverse();
  } else if (opponent === "friend" || opponent === "anyone") {
    seats = [person, { ...person, waiting: true, anyone: opponent === "anyone" }];
  }
  const yourSeats = seats.flatMap((seat, index) => (seat === person ? [index] : []));
  const match = { seats, yourSeats, turnSeat: 0, hintsAllowed: true, daily: "", updateTime: "" };
  return { id: "", version: 0, state: "STATE_ACTIVE", match: /** @type {matchv1.Match} */ (match) };
}

// A fieldset with data-when="name=this|that" applies only while that field has one of those values.
function showRelevantFields() {
  const data = new FormData(form);
  for (const fieldset of form.querySelectorAll("fieldset")) {
    const [name, values] = fieldset.dataset.when?.split("=") ?? [];
    if (name) fieldset.hidden = fieldset.disabled = !values.split("|").includes(String(data.get(name)));
  }
  requireTurnLimitIfRated();
}

function requireTurnLimitIfRated() {
  const menu = form.elements.namedItem("turn-limit");
  if (!(menu instanceof HTMLSelectElement)) return;
  const rated = Boolean(form.querySelector("[name=rated]:checked"));
  menu.options[0].disabled = rated;
  if (rated && !menu.value) menu.value = RATED_TURN_LIMIT;
}
