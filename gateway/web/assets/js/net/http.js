// Requests to the gateway, repeated until they get through.

import { facts } from "../facts.js";
import { reportTrouble, waitBeforeRetry } from "./retry.js";

const ANSWER_TIMEOUT_MS = 30_000;
const BUSY_TRIES = 4;

/** An answer that says no, in a sentence that a player can read. */
export class Refusal extends Error {
  /**
   * @param {number} status The HTTP status.
   * @param {string} reason The API's stable name for the cause, such as COLUMN_FULL.
   * @param {string} message
   */
  constructor(status, reason, message) {
    super(message);
    this.status = status;
    this.reason = reason;
  }

  /** Whether the same request may succeed in a moment. */
  get temporary() {
    return [502, 503, 504].includes(this.status) || (this.status === 429 && !["TOO_MANY_GAMES", "TOO_MANY_ATTEMPTS"].includes(this.reason));
  }
}

/**
 * @typedef {object} Options
 * @property {object} [body]
 * @property {string} [token]
 * @property {AbortSignal} [signal]
 * @property {boolean} [keepalive] Let the request outlive the page.
 * @property {boolean} [patient] Wait for a busy or absent service for as long as it takes.
 */

/**
 * Sends a request once, and throws a Refusal unless it succeeds.
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 */
export async function send(method, path, { body, token, signal, keepalive }) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  const response = await fetch(facts.base + path, { method, headers, signal, keepalive, body: JSON.stringify(body), cache: "no-store" });
  if (response.ok) return response;

  // A proxy in front of the gateway may answer with a page of its own.
  /** @type {{message?: string, details?: {reason?: string}[]}} */
  const status = await response.json().catch(() => ({}));
  const reason = status.details?.find((detail) => detail.reason)?.reason ?? "";
  throw new Refusal(response.status, reason, status.message ?? `the server answered ${response.status}`);
}

/**
 * Sends a request until it is answered, and returns the answer's JSON. Every try has the same body, so the server
 * applies a write that carries a request id only once.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  let recovered = () => {};
  try {
    for (let tries = 1; ; tries++) {
      try {
        const response = await send(method, path, { ...options, signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) });
        return await response.json();
      } catch (error) {
        const patient = options.patient || tries < BUSY_TRIES;
        if (error instanceof Refusal && !(error.temporary && patient)) throw error;
      }
      if (tries === 1) recovered = reportTrouble();
      await waitBeforeRetry(tries);
    }
  } finally {
    recovered();
  }
}
