// Finding and building elements. A string is always added as text, never read as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Props */

/**
 * Builds an element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...(Child | Child[])} children
 */
export function h(tag, props = {}, ...children) {
  return fill(set(document.createElement(tag), props), ...children);
}

/**
 * Builds an SVG element.
 * @param {string} tag
 * @param {Props} [props]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), props), ...children);
}

/**
 * One of the page's symbols, as decoration.
 * @param {string} name
 */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));
}

/**
 * Sets attributes, "--custom" properties and "onevent" listeners. Null removes an attribute, and so does false,
 * except that ARIA spells its booleans out.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 */
export function set(element, props) {
  for (const [name, value] of Object.entries(props)) {
    const isAria = name.startsWith("aria-");
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === null || value === undefined || (value === false && !isAria)) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !isAria ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children, leaving out those that are false, null or undefined.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element only if what it shows has changed, which spares its animations, its focus and screen readers.
 * @param {Element} element
 * @param {unknown} shown Everything that the children depend on.
 * @param {() => Child | Child[]} draw
 */
export function redraw(element, shown, draw) {
  const key = JSON.stringify(shown);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, draw());
}

/**
 * Scrolls just far enough to show an element.
 * @param {Element} element
 * @param {number} [afterMs] The length of an animation to wait for.
 */
export function reveal(element, afterMs = 0) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) element.scrollIntoView({ block: "nearest" });
  else setTimeout(() => element.scrollIntoView({ block: "nearest", behavior: "smooth" }), afterMs);
}

/** @param {string} id An id that the page's HTML is known to have. */
export function byId(id) {
  return byIdAs(id, HTMLElement);
}

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 */
export function byIdAs(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/**
 * The numbers from 0 up to, but not including, the count.
 * @param {number} count
 */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}
