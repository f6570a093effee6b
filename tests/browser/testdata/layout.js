// Lists what a designer would not let pass: words that are broken across lines or too small to read, text that spills
// out of its control, boxes that scroll inside the page or lie over each other, and a game whose board and keys are not
// in sight together.
(() => {
  const faults = [];
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());

  const SMALLEST_TEXT = 8;
  // A range stays live until it is collected, and slows every change to the page meanwhile, so there is only one.
  const range = new Range();
  const isOnOneLine = () => new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size <= 1;
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.data.trim() || !text.parentElement.checkVisibility() || text.parentElement.closest(".unseen, .masthead nav")) continue;
    if (parseFloat(getComputedStyle(text.parentElement).fontSize) < SMALLEST_TEXT) faults.push(`"${text.data}" is too small`);
    range.selectNodeContents(text);
    if (isOnOneLine()) continue;
    for (const word of text.data.matchAll(/[\p{L}\p{N}]{2,}/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (!isOnOneLine()) faults.push(`"${word[0]}" is broken`);
    }
  }

  for (const control of shown(".button, .choices label, .segments label, .scoreboard, .figure, .card, .stage, .box")) {
    if (control.scrollWidth > control.clientWidth + 1) faults.push(`"${control.textContent.trim().slice(0, 40)}" spills out`);
  }

  // A menu cuts its text off without overflowing, so the text is measured.
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  for (const menu of shown("select")) {
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(menu);
    const label = menu.selectedOptions[0].text;
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const room = menu.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    if (ruler.measureText(label).width > room + 1) faults.push(`"${label}" is cut off`);
  }

  // A person's name may be of any length, and only that may end in an ellipsis.
  for (const name of shown(".seat-name")) {
    const isCut = name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 2;
    if (isCut && !name.textContent.startsWith("\u2068")) faults.push(`"${name.textContent}" is cut off`);
  }

  // A review's list of moves and a Mastermind of more than twelve rows are meant to scroll.
  for (const box of shown("main *:not(.review-steps, .rows.long, textarea)")) {
    const scrolls = /auto|scroll/.test(getComputedStyle(box).overflowY) && box.scrollHeight > box.clientHeight + 1;
    if (scrolls) faults.push(`${box.className} has a scrollbar`);
  }

  // What sticks to an edge of the screen may pass over the board on an upright phone, and over nothing else.
  const findOverlaps = () => {
    for (const control of shown("#pad, #tools")) {
      for (const part of shown(`#seats, #figures, #status${innerWidth > innerHeight ? ", #board" : ""}`)) {
        const [a, b] = [control, part].map((element) => element.getBoundingClientRect());
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 1) faults.push(`${control.id} covers ${part.id}`);
      }
    }
  };
  scrollTo(0, 0);
  findOverlaps();

  if (document.querySelector("[data-phase=playing]") && !document.querySelector("dialog[open]")) {
    const [row] = shown(".guess.current");
    const parts = [row ?? document.querySelector("#board"), ...shown("#pad > *, .hint-card")];
    if (row) row.scrollIntoView({ block: "nearest" });
    else scrollBy(0, Math.min(...parts.map((part) => part.getBoundingClientRect().top)));
    findOverlaps();
    for (const part of parts) {
      const { top, bottom } = part.getBoundingClientRect();
      if (top < -1 || bottom > innerHeight + 1) faults.push(`${part.className} is out of sight`);
    }
    for (const key of shown("#pad button")) {
      const { x, y, width, height } = key.getBoundingClientRect();
      const above = document.elementFromPoint(x + width / 2, y + height / 2);
      if (above && !key.contains(above) && !key.closest("[inert]")) faults.push(`the key ${key.textContent} is covered`);
    }
  }
  return [...new Set(faults)];
})()
