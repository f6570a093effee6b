// What the server has written into the page about its setting.

/**
 * @typedef {object} Facts
 * @property {string} base What goes before the API's paths.
 * @property {string} root What goes before the pages' paths.
 * @property {boolean} framed Whether the page is made for a <parlor-game> in another site's page.
 * @property {boolean} atDesk Whether the page acts with an editor's token.
 * @property {string[]} embedOrigins
 * @property {Kind[]} games The games on offer.
 * @property {Kind} game On a game's page, that game; otherwise empty.
 * @property {Record<string, string | Record<string, string>>} lines
 */

/** @type {Facts} */
export const facts = JSON.parse(document.getElementById("facts")?.textContent ?? "");
