// The keyboard: a game's shortcuts, and arrow keys in a grid.

/**
 * Listens for a game's keys, except while the player types or answers a dialog. Letters come in lower case.
 * @param {(key: string, event: KeyboardEvent) => boolean} handle Returns whether it used the key.
 */
export function onKey(handle) {
  document.addEventListener("keydown", (event) => {
    if (isTyping(event) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    // A key held down must not play a move or buy a hint again and again.
    if (event.repeat && event.key.length === 1) return;
    if (handle(event.key.length === 1 ? event.key.toLowerCase() : event.key, event)) event.preventDefault();
  });
}

/** @param {Event} event */
export function isTyping({ target }) {
  return target instanceof Element && Boolean(target.closest("input:not([type]), textarea, select, dialog"));
}

/**
 * Makes a grid one stop for the Tab key, and moves the focus inside it with the arrow keys, Home and End.
 * @param {HTMLElement[]} cells Row by row.
 * @param {number} columns
 */
export function arrowKeys(cells, columns) {
  cells.forEach((cell, index) => {
    cell.tabIndex = index === 0 ? 0 : -1;
    cell.addEventListener("focus", () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
    });
    cell.addEventListener("keydown", (event) => {
      const next = neighbour(event.key, index, columns, cells.length);
      if (next === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      cells[next].focus();
    });
  });
}

/**
 * The cell to which a key leads, round the edges; undefined for any other key.
 * @param {string} key
 * @param {number} index
 * @param {number} columns
 * @param {number} total
 */
function neighbour(key, index, columns, total) {
  const rowStart = index - (index % columns);
  /** @type {Record<string, number | undefined>} */
  const targets = {
    ArrowLeft: rowStart + ((index + columns - 1) % columns),
    ArrowRight: rowStart + ((index + 1) % columns),
    ArrowUp: (index + total - columns) % total,
    ArrowDown: (index + columns) % total,
    Home: rowStart,
    End: rowStart + columns - 1,
  };
  return targets[key];
}

/**
 * Keeps a click on the element's buttons from taking the focus, so that the next key still goes to the board.
 * @param {HTMLElement} element
 */
export function keepFocusOnClick(element) {
  element.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
}
