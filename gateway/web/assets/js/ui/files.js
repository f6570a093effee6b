// Files that a page gives to its reader.

import { h } from "./dom.js";

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function saveFile(name, contents) {
  h("a", { href: URL.createObjectURL(contents), download: name }).click();
}
