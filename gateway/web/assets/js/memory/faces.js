// The cards' faces. A face is its number, or if the player prefers, a picture: eighteen shapes in four styles tell
// the 72 values apart without colour.

import { recall } from "../storage.js";
import { fill, h, set, svg } from "../ui/dom.js";
import { t } from "../ui/lines.js";

const SHAPES = Object.entries({
  star: "m12 2.5 2.9 6.2 6.6.9-4.9 4.6 1.3 6.7L12 17.6 6.1 20.9l1.3-6.7-4.9-4.6 6.6-.9z",
  heart: "M12 20.5C-2 11.5 4.5-.5 12 7c7.5-7.5 14 4.5 0 13.5z",
  moon: "M10.5 3a9.2 9.2 0 1 0 10.5 11A8 8 0 0 1 10.5 3z",
  tree: "m12 2 5.5 7.5H15l5 8h-6.5V22h-3v-4.5H4l5-8H6.5z",
  bolt: "M14 2 5 13.5h6L10 22l9-12h-6z",
  drop: "M12 2.5c3 4.5 7 8 7 12a7 7 0 0 1-14 0c0-4 4-7.5 7-12z",
  crown: "m3 7 5 5 4-7.5 4 7.5 5-5-2 12H5z",
  fish: "M22 12c-3.5-7.5-11-7-15-1.5L2.5 7v10L7 13.5C11 19 18.5 19.5 22 12z",
  house: "m12 3 9.5 9H19v9h-4.5v-6h-5v6H5v-9H2.5z",
  cloud: "M6.5 18.5a4.2 4.2 0 0 1-.5-8.4 6 6 0 0 1 11.6-.6 4.5 4.5 0 0 1-.1 9z",
  bell: "M12 3c7.5 0 5 10 8.5 14.5h-6a2.6 3.5 0 0 1-5 0h-6C7 13 4.5 3 12 3z",
  flag: "M5 22V3h15l-4 5 4 5H6v9z",
  gem: "M7 4h10l4.5 5.5L12 21 2.5 9.5z",
  hourglass: "M5.5 3h13c0 5-3 7-5.5 9 2.5 2 5.5 4 5.5 9h-13c0-5 3-7 5.5-9-2.5-2-5.5-4-5.5-9z",
  cross: "M9.5 3h5v6.5H21v5h-6.5V21h-5v-6.5H3v-5h6.5z",
  boat: "M12 2v12h8zM9 7v7H4.5zM3 17.5h18L18 21H6z",
  mushroom: "M2.5 13a9.5 9.5 0 0 1 19 0h-7l.5 8H9l.5-8z",
  arrow: "m12 3 8.5 9H15v9H9v-9H3.5z",
});
const STYLES = ["", "inverse", "outlined", "inverse outlined"];
// Seven, so that a shape has another tint in each style.
const TINTS = ["#a86200", "#d41f45", "#6d3fd4", "#15803d", "#c2410c", "#0b6fc2", "#b5208f"];

export function showsPictures() {
  return recall("pictures") === true;
}

/** @param {number} value From 1. */
export function faceName(value) {
  return showsPictures() ? `${t(`memory.shape.${SHAPES[(value - 1) % SHAPES.length][0]}`)} ${value}` : String(value);
}

/**
 * @param {HTMLElement} face It is kept, since it may be in the middle of turning.
 * @param {number} value From 1; 0 is the blank face of a card that the server has yet to name.
 */
export function drawFace(face, value) {
  if (value === 0) return fill(set(face, { class: "face" }));
  const [, outline] = SHAPES[(value - 1) % SHAPES.length];
  const style = STYLES[Math.floor((value - 1) / SHAPES.length)];
  const look = { class: `face ${style}`, "--tint": TINTS[(value - 1) % TINTS.length] };
  return fill(set(face, look), h("b", {}, value), svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: outline })));
}
