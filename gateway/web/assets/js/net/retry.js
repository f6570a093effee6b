// The pace of retries, and word of whether any are under way.

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3000;

/** @type {Set<symbol>} */
const troubles = new Set();
/** @type {(troubled: boolean) => void} */
let listener = () => {};

/**
 * Calls back whenever the page loses or regains the server.
 * @param {(troubled: boolean) => void} callback
 */
export function onTrouble(callback) {
  listener = callback;
}

/** Notes that a call is failing, and returns the function to call once it no longer is. */
export function reportTrouble() {
  const trouble = Symbol();
  troubles.add(trouble);
  listener(true);
  return () => {
    troubles.delete(trouble);
    listener(troubles.size > 0);
  };
}

/**
 * Waits longer after each failure, and unevenly, so that a restarted server is not met by everybody at once.
 * @param {number} failures
 * @returns {Promise<void>}
 */
export function waitBeforeRetry(failures) {
  const longest = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (failures - 1));
  return new Promise((resolve) => setTimeout(resolve, longest * (0.5 + Math.random() / 2)));
}
