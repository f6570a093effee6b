// The guest who plays in this browser: made at the first visit, and renewed while the visits go on.

import { forgetNotes, recall, remember } from "../storage.js";
import { t } from "../ui/lines.js";
import { askHost, host } from "./host.js";
import { Refusal, request } from "./http.js";

/** @typedef {playersv1.CreateGuestResponse} Guest */

// A token lasts 90 days, and holds the guest's name. Renewing it daily brings in a name that was chosen on another device.
const RENEW_WITHIN_MS = 89 * 24 * 3600 * 1000;

/** @type {Promise<Guest> | null} */
let signingIn = null;
let signedIn = false;

/** @returns {Promise<Guest>} */
export async function currentGuest() {
  /** @type {Guest | null} */
  const kept = recall("guest");
  if (kept && (signedIn || Date.parse(kept.expireTime) - Date.now() > RENEW_WITHIN_MS)) return kept;
  signingIn ??= (kept ? renew(kept) : create())
    .then((guest) => keep(guest))
    .finally(() => (signingIn = null));
  return signingIn;
}

/** The guest, if there already is one. */
export function knownPlayer() {
  return /** @type {Guest | null} */ (recall("guest"))?.player;
}

/**
 * Runs a call with the guest's token. If the server no longer knows the guest, a new one takes over.
 * @template T
 * @param {(token: string) => Promise<T>} call
 */
export async function asGuest(call) {
  const { token } = await currentGuest();
  try {
    return await call(token);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    if (recall("guest")?.token === token) remember("guest", null);
    return call((await currentGuest()).token);
  }
}

/** @param {string} displayName */
export async function renameGuest(displayName) {
  const body = { displayName };
  const { player, token } = await asGuest((token) => request("POST", "/v1/players/me:rename", { token, body }));
  keep({ ...(await currentGuest()), player, token });
}

export async function forgetGuest() {
  await asGuest((token) => request("DELETE", "/v1/players/me", { token }));
  remember("guest", null);
  forgetNotes();
}

/**
 * Makes this browser's guest the one that a link code or a recovery key has given.
 * @param {Guest} guest
 */
export function becomeGuest(guest) {
  if (guest.player.id !== knownPlayer()?.id) forgetNotes();
  return keep(guest);
}

/** Fetches the guest afresh, since another device may have renamed them. */
export async function refreshGuest() {
  const guest = await currentGuest();
  if (!signedIn) keep(await renew(guest));
}

/** @returns {Promise<Guest>} */
async function create() {
  const displayName = t("guest.name", { mood: pick(t("guest.moods")), animal: pick(t("guest.animals")) });
  const guest = await request("POST", "/v1/players:createGuest", { body: { displayName } });
  if (!host) remember("has-key", null);
  return host ? askHost("guest", { guest }) : guest;
}

/**
 * A token that cannot be renewed may still be good, so it is kept until a call refuses it.
 * @param {Guest} guest
 * @returns {Promise<Guest>}
 */
function renew(guest) {
  return request("POST", "/v1/players:renewToken", { token: guest.token, body: {} }).catch(() => guest);
}

/** @param {Guest} guest */
function keep(guest) {
  signedIn = true;
  remember("guest", guest);
  dispatchEvent(new Event("guestchange"));
  return guest;
}

/** @param {string} list Words with commas between them. */
function pick(list) {
  const words = list.split(",");
  return words[Math.floor(Math.random() * words.length)].trim();
}
