// Calls to the REST API as the player.

import { request } from "./http.js";
import { asPlayer } from "./player.js";

const WAITS_FOR_RESULT_MS = [300, 700, 1500, 3000, 6000];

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
 * Reads what a game's result will change. A result is recorded a moment after its game has ended, so this asks again
 * for some seconds, and then returns what there is.
 * @template Reply
 * @param {string} path
 * @param {Record<string, string | number | boolean>} query
 * @param {(reply: Reply) => boolean} hasResult
 * @returns {Promise<Reply>}
 */
export async function readOnceRecorded(path, query, hasResult) {
  let reply = await read(path, query);
  for (const wait of WAITS_FOR_RESULT_MS) {
    if (hasResult(reply)) break;
    await new Promise((resolve) => setTimeout(resolve, wait));
    reply = await read(path, query);
  }
  return reply;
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
 * Makes a call that needs no request id, because repeating it does no harm.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export function ask(method, path, body) {
  return asPlayer((token) => request(method, path, { token, body }));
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
