// In a frame, the line to the <parlor-game> that holds it. The other end is embed.js.

import { facts } from "../facts.js";

/** @type {Map<number, (answer: any) => void>} */
const waiting = new Map();
let questionsAsked = 0;
let hostOrigin = "";

/** What the site's page has told the frame, or null where there is no such page. */
export const host = facts.framed && parent !== window ? await meetHost() : null;

/**
 * Tells the site's page something. Outside a frame it does nothing.
 * @param {string} type
 * @param {object} [fields]
 */
export function tellHost(type, fields = {}) {
  if (hostOrigin) parent.postMessage({ parlor: type, ...fields }, hostOrigin);
}

/**
 * @param {string} type
 * @param {object} fields
 * @returns {Promise<any>}
 */
export function askHost(type, fields) {
  const id = ++questionsAsked;
  tellHost(type, { ...fields, id });
  return new Promise((resolve) => waiting.set(id, resolve));
}

/** @returns {Promise<HostSetup>} */
function meetHost() {
  /** @type {HostSetup} */
  let setup;
  return new Promise((resolve) => {
    addEventListener("message", ({ source, origin, data }) => {
      if (source !== parent || !facts.embedOrigins.some((allowed) => matches(origin, allowed))) return;
      if (data?.parlor === "setup") {
        hostOrigin = origin;
        setup = data.setup;
        resolve(setup);
      } else if (data?.parlor === "look") {
        wear(data.look);
      } else if (data?.parlor === "kept" && setup) {
        setup.kept[data.key] = data.value;
      } else if (data?.parlor === "answer") {
        waiting.get(data.id)?.(data.answer);
        waiting.delete(data.id);
      }
    });
    // The frame cannot know who holds it until it is answered, so this one message, which says nothing, goes to anyone.
    parent.postMessage({ parlor: "hello" }, "*");
  });
}

/**
 * @param {string} origin
 * @param {string} allowed An origin, or a pattern with one star, such as https://*.example.com.
 */
function matches(origin, allowed) {
  if (!allowed.includes("*")) return origin === new URL(allowed).origin;
  const [start, end] = allowed.toLowerCase().split("*");
  return origin.startsWith(start) && origin.endsWith(end);
}

/** @param {HostLook} look */
function wear({ theme, properties }) {
  const root = document.documentElement;
  root.dataset.theme = theme;
  for (const [name, value] of Object.entries(properties)) root.style.setProperty(name, value);
}
