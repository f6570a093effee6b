// What the browser keeps between visits. A frame may have no storage, so the site's page keeps the values for it.
// Where the browser refuses to keep anything, they last as long as the page.

import { host, tellHost } from "./net/host.js";

const GAMES_KEPT = 20;

/** @type {Record<string, unknown>} */
const inMemory = host?.kept ?? {};

/**
 * @param {string} key
 * @returns {any} The value, or null.
 */
export function recall(key) {
  if (host || key in inMemory) return inMemory[key] ?? null;
  try {
    return JSON.parse(localStorage.getItem(`parlor.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets the key.
 */
export function remember(key, value) {
  inMemory[key] = value;
  if (host) return tellHost("keep", { key, value });
  try {
    if (value === null) localStorage.removeItem(`parlor.${key}`);
    else localStorage.setItem(`parlor.${key}`, JSON.stringify(value));
    delete inMemory[key];
  } catch {
    // The value stays in memory.
  }
}

/**
 * What is kept of a game beside the server's record, such as its pencil marks.
 * @param {string} gameId
 * @returns {Record<string, any>}
 */
export function notesOn(gameId) {
  return latestGames().find(({ id }) => id === gameId) ?? {};
}

/**
 * Adds to a game's notes. Only those of the latest games are kept.
 * @param {string} gameId
 * @param {object} notes
 */
export function note(gameId, notes) {
  const others = latestGames().filter(({ id }) => id !== gameId);
  remember("marks", [{ ...notesOn(gameId), ...notes, id: gameId }, ...others].slice(0, GAMES_KEPT));
}

export function forgetNotes() {
  remember("marks", null);
}

/** @returns {{id: string}[]} Under the key at which browsers already hold their pencil marks. */
function latestGames() {
  return recall("marks") ?? [];
}
