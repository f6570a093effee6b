// The ways in which a page speaks up.

import { byId, byIdAs, fill, h } from "./dom.js";
import { t } from "./lines.js";
import { explain } from "./words.js";

const TOAST_MS = 6000;
const ANNOUNCEMENTS_KEPT = 5;

/**
 * Shows a message for a few seconds.
 * @param {string} message
 */
export function toast(message) {
  const note = h("p", { class: "toast" }, message);
  fill(byId("toasts"), note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** @param {unknown} error */
export function toastError(error) {
  toast(explain(error));
}

/**
 * Tells a screen reader what others can see happen.
 * @param {string} message
 */
export function announce(message) {
  const log = byId("announcements");
  log.append(h("p", {}, message));
  if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} yes The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmFirst(question, yes) {
  const dialog = byIdAs("confirm", HTMLDialogElement);
  fill(byId("confirm-question"), question);
  fill(byId("confirm-yes"), yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * Fills an element with what takes a while to fetch. It shows that it is busy, and on failure why, with a way to
 * try again. Of loads that overlap, the last one to start is shown.
 * @param {HTMLElement} element
 * @param {() => Promise<import("./dom.js").Child | import("./dom.js").Child[]>} draw
 */
export async function load(element, draw) {
  const spinner = h("p", { class: "loading" }, t("notice.loading"));
  fill(element, spinner);
  const content = await draw().catch((error) => {
    const retry = h("button", { class: "button", onclick: () => load(element, draw) }, t("notice.try-again"));
    return h("div", { class: "empty", role: "alert" }, h("p", {}, explain(error)), retry);
  });
  if (spinner.parentNode) fill(element, content);
}

/**
 * Runs a control's action, ignoring the control until the action ends, and shows any error.
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} action
 */
export async function whileBusy(control, action) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  await action().catch(toastError);
  control.ariaBusy = null;
}

/**
 * A button for an action that waits on the server.
 * @param {string} label
 * @param {() => Promise<unknown>} action
 * @param {import("./dom.js").Props} [props]
 */
export function actionButton(label, action, props = {}) {
  const button = h("button", { class: "button", ...props }, label);
  button.addEventListener("click", () => whileBusy(button, action));
  return button;
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(t("notice.copied"));
  } catch {
    // A page served over plain HTTP has no clipboard.
    prompt(t("notice.copy-by-hand"), text);
  }
}
