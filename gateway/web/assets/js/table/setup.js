// The form that starts a game.

import { byIdAs } from "../ui/dom.js";

/**
 * The form's choices. The game reads its own settings with `field`.
 * @typedef {object} Choices
 * @property {(name: string) => string} field A field's value; empty if it is off or hidden.
 * @property {"none" | "computer" | "friend"} opponent
 */

const form = byIdAs("setup", HTMLFormElement);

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
    onStart(readChoices(button.id === "invite-friend"), button);
  });
  showRelevantFields();
}

/**
 * @param {boolean} [withFriend]
 * @returns {Choices}
 */
export function readChoices(withFriend = false) {
  const data = new FormData(form);
  const field = (/** @type {string} */ name) => String(data.get(name) ?? "");
  if (withFriend) return { field, opponent: "friend" };
  return { field, opponent: /** @type {Choices["opponent"]} */ (field("opponent") || "none") };
}

/**
 * The part of a request that seats the opponent.
 * @param {Choices} choices
 * @param {boolean} [opponentFirst]
 */
export function seating({ field, opponent }, opponentFirst = field("first") === "them") {
  if (opponent === "computer") return { bot: { level: field("level"), movesFirst: opponentFirst } };
  if (opponent === "none") return {};
  const seats = [{ me: true }, { open: true }];
  return { match: { seats: opponentFirst ? seats.reverse() : seats } };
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
    deleted: false,
    hintCount: 0,
  };
  let seats = Array.from({ length: ownSeats }, () => person);
  if (opponent === "computer") {
    seats = [person, { ...person, botLevel: /** @type {matchv1.Level} */ (field("level")) }];
    if (field("first") === "them") seats.reverse();
  } else if (opponent === "friend") {
    seats = [person, { ...person, waiting: true }];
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
}
