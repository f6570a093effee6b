// Numbers, times and the API's names, as people say them.

/**
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export function count(number, one, many = `${one}s`) {
  return `${number} ${number === 1 ? one : many}`;
}

/** @param {string} text */
export function capitalize(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * "LEVEL_HARD" is "Hard".
 * @param {string} value
 */
export function enumName(value) {
  return capitalize(value.slice(value.indexOf("_") + 1).replaceAll("_", " ").toLowerCase());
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
  return new Date(date).toLocaleDateString("en", { weekday: length, month: length, day: "numeric", timeZone: "UTC" });
}

/** @param {string} timestamp */
export function moment(timestamp) {
  return new Date(timestamp).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
}

/**
 * Names a cell of a grid that is indexed row by row.
 * @param {number} index
 * @param {number} columns
 */
export function place(index, columns) {
  return `row ${Math.floor(index / columns) + 1}, column ${(index % columns) + 1}`;
}

/**
 * Makes a sentence of an error.
 * @param {unknown} error
 */
export function explain(error) {
  const message = error instanceof Error ? error.message : String(error);
  return capitalize(/[.!?]$/.test(message) ? message : `${message}.`);
}
