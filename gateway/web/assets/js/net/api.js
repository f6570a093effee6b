// Calls to the REST API as the player.

import { request } from "./http.js";
import { asPlayer } from "./player.js";

/**
 * @param {string} path
 * @param {Record<string, string | number | boolean>} [query] Empty values are left out.
 */
export function read(path, query = {}) {
  const pairs = Object.entries(query).filter(([, value]) => value !== "");
  const search = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])).toString();
  return asPlayer((token) => request("GET", search ? `${path}?${search}` : path, { token }));
}

/**
 * Changes a game, once however often the request has to be sent.
 * @param {string} path
 * @param {object} [fields]
 * @param {{patient?: boolean}} [options]
 */
export function write(path, fields = {}, { patient = false } = {}) {
  const body = { ...fields, requestId: newRequestId() };
  return asPlayer((token) => request("POST", path, { token, body, patient }));
}

/**
 * Asks an engine something, which changes nothing.
 * @param {string} path
 * @param {object} body
 */
export function consult(path, body) {
  return asPlayer((token) => request("POST", path, { token, body }));
}

/** @param {string} path */
export function remove(path) {
  const target = `${path}?requestId=${newRequestId()}`;
  return asPlayer((token) => request("DELETE", target, { token }));
}

/**
 * @param {Kind} kind
 * @param {string} [id]
 */
export function gamesPath(kind, id) {
  return id ? `/v1/${kind}/games/${encodeURIComponent(id)}` : `/v1/${kind}/games`;
}

// crypto.randomUUID is missing on a page served over plain HTTP, as on a home network.
// The time goes first because the server stores such ids the quickest.
function newRequestId() {
  return [Date.now(), ...crypto.getRandomValues(new Uint32Array(4))].join("-");
}
