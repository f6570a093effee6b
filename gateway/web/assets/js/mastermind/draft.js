// The row that the player is putting together, and the pegs to fill it from.

import { byId, fill, h, range, redraw, set } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { announce, toast } from "../ui/notices.js";
import { makeDraggable } from "./drag.js";
import { drawPeg, pegName, showsDigits } from "./pegs.js";

export class Draft {
  element = h("span", { class: "code" });
  #duplicates;
  #canEdit;
  #onChange;
  /** @type {(number | null)[]} */
  #digits;
  #holes;
  #palette;

  /**
   * @param {mastermindv1.Game} game
   * @param {() => boolean} canEdit
   * @param {() => void} onChange
   */
  constructor({ pegs, colors, duplicates }, canEdit, onChange) {
    this.#duplicates = duplicates;
    this.#canEdit = canEdit;
    this.#onChange = onChange;
    this.#digits = range(pegs).map(() => null);
    this.#holes = range(pegs).map((at) => this.#makeHole(at));
    this.#palette = range(colors).map((digit) => this.#makeSupply(digit));
    fill(this.element, this.#holes);
    set(fill(byId("palette"), this.#palette), { "--colours": colors, "--across": colors > 8 ? Math.ceil(colors / 2) : colors });
  }

  /** The digits, once every hole has one. */
  get code() {
    const digits = this.#digits.filter((digit) => digit !== null);
    return digits.length === this.#digits.length ? digits : null;
  }

  /**
   * @param {number} digit
   * @param {number} [at] The first free hole by default.
   */
  put(digit, at = this.#digits.indexOf(null)) {
    if (!this.#canEdit() || at < 0 || digit >= this.#palette.length) return;
    if (this.#isUsedUp(digit)) {
      toast(t("mastermind.no-repeats"));
      return;
    }
    announce(pegName(digit));
    this.replace(this.#digits.with(at, digit));
  }

  /** @param {number} [at] The last filled hole by default. */
  remove(at = this.#digits.findLastIndex((digit) => digit !== null)) {
    if (this.#canEdit() && at >= 0) this.replace(this.#digits.with(at, null));
  }

  clear() {
    this.replace(this.#digits.map(() => null));
  }

  /** @param {(number | null)[]} digits */
  replace(digits) {
    this.#digits = digits;
    this.#onChange();
  }

  draw() {
    this.#holes.forEach((hole, at) => {
      const digit = this.#digits[at];
      set(hole, { "aria-label": digit === null ? t("mastermind.hole", { number: at + 1 }) : t("mastermind.filled-hole", { number: at + 1, peg: pegName(digit) }) });
      hole.classList.toggle("next", at === this.#digits.indexOf(null));
      redraw(hole, [digit, showsDigits()], () => digit !== null && drawPeg(digit));
    });
    this.#palette.forEach((supply, digit) => {
      set(supply, { "aria-disabled": this.#isUsedUp(digit) });
      redraw(supply, showsDigits(), () => drawPeg(digit));
    });
  }

  /** @param {number} digit */
  #isUsedUp(digit) {
    return !this.#duplicates && this.#digits.includes(digit);
  }

  /** @param {number} digit */
  #makeSupply(digit) {
    const supply = h("button", { onclick: () => this.put(digit) });
    const drop = (/** @type {number} */ _, /** @type {HTMLElement | null} */ hole) =>
      hole && this.put(digit, Number(hole.dataset.at));
    makeDraggable(supply, () => (this.#canEdit() ? digit : null), drop);
    return supply;
  }

  /**
   * A peg dragged to another hole changes places with what is there, and one dragged off the row is removed.
   * @param {number} at
   */
  #makeHole(at) {
    const hole = h("button", { class: "hole", tabindex: -1, "data-at": at, onclick: () => this.remove(at) });
    const drop = (/** @type {number} */ digit, /** @type {HTMLElement | null} */ target) => {
      const to = Number(target?.dataset.at);
      if (target) this.replace(this.#digits.with(at, this.#digits[to]).with(to, digit));
      else this.remove(at);
    };
    makeDraggable(hole, () => this.#digits[at], drop);
    return hole;
  }
}
