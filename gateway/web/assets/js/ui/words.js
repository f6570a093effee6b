// Numbers, times and errors, as people say them.

import { Refusal } from "../net/http.js";
import { hasLine, language, t } from "./lines.js";

const DAY_MS = 24 * 3600 * 1000;
const A_MONDAY = "2024-01-01";

/** @param {string} text */
export function capitalize(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * 4.25 is "4.3", or in German "4,3".
 * @param {number} number
 */
export function tenths(number) {
  return number.toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

/**
 * Keeps a name in a right-to-left script from reordering the sentence around it.
 * @param {string} name
 */
export function isolated(name) {
  return name && `\u2068${name}\u2069`;
}

/**
 * "1.5s" is 1.5.
 * @param {string | undefined} duration
 */
export function seconds(duration) {
  return parseFloat(duration ?? "0");
}

/**
 * 75 is "1:15", and 3675 is "1:01:15".
 * @param {number} totalSeconds
 */
export function clock(totalSeconds) {
  const whole = Math.max(0, Math.floor(totalSeconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const twoDigits = (/** @type {number} */ part) => String(part).padStart(2, "0");
  const start = hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes;
  return `${start}:${twoDigits(whole % 60)}`;
}

/**
 * "2026-12-25" is "Friday, December 25", in any time zone.
 * @param {string} date
 * @param {"long" | "short"} [length]
 */
export function dayName(date, length = "long") {
  return new Date(date).toLocaleDateString(language, { weekday: length, month: length, day: "numeric", timeZone: "UTC" });
}

/**
 * "2026-12-25" is "December 2026".
 * @param {string} date
 */
export function monthName(date) {
  return new Date(date).toLocaleDateString(language, { month: "long", year: "numeric", timeZone: "UTC" });
}

/**
 * @param {number} weekday From 0 for Monday.
 * @param {"long" | "short"} length
 */
export function weekdayName(weekday, length) {
  return new Date(addDays(A_MONDAY, weekday)).toLocaleDateString(language, { weekday: length, timeZone: "UTC" });
}

/**
 * @param {string} date As YYYY-MM-DD.
 * @param {number} days
 */
export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, date.length);
}

/**
 * Such as "in 5 hours".
 * @param {string} timestamp
 */
export function timeUntil(timestamp) {
  const minutes = Math.max(1, Math.round((Date.parse(timestamp) - Date.now()) / 60_000));
  const relative = new Intl.RelativeTimeFormat(language);
  return minutes < 90 ? relative.format(minutes, "minute") : relative.format(Math.round(minutes / 60), "hour");
}

/** @param {string} timestamp */
export function moment(timestamp) {
  return new Date(timestamp).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * Names a cell of a grid that is indexed row by row.
 * @param {number} index
 * @param {number} columns
 */
export function place(index, columns) {
  return t("place.cell", { row: Math.floor(index / columns) + 1, column: (index % columns) + 1 });
}

/**
 * Makes a sentence of an error. A refusal's line may quote the server's own sentence, as all the English ones do.
 * @param {unknown} error
 */
export function explain(error) {
  let message = error instanceof Error ? error.message : String(error);
  if (error instanceof Refusal) message = t(hasLine(`refusal.${error.reason}`) ? `refusal.${error.reason}` : "refusal.other", { message });
  return capitalize(/[.!?]$/.test(message) ? message : `${message}.`);
}
