// Lists what a designer would not let pass: words broken across lines, text that spills out of its control, boxes that
// scroll inside the page, and a game whose board and keys are not in sight together.
(() => {
  const faults = [];
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.parentElement.checkVisibility() || text.parentElement.closest(".unseen, .masthead nav")) continue;
    for (const word of text.data.matchAll(/[\p{L}\p{N}]{2,}/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1) faults.push(`"${word[0]}" is broken`);
    }
  }

  for (const control of shown(".button, .choices label, .segments label, .figure, .card, .stage, .box")) {
    if (control.scrollWidth > control.clientWidth + 1) faults.push(`"${control.textContent.trim().slice(0, 40)}" spills out`);
  }

  // A review's list of moves and a Mastermind of more than twelve rows are meant to scroll.
  for (const box of shown("main *:not(.review-steps, .rows.long, textarea)")) {
    const scrolls = /auto|scroll/.test(getComputedStyle(box).overflowY) && box.scrollHeight > box.clientHeight + 1;
    if (scrolls) faults.push(`${box.className} has a scrollbar`);
  }

  if (document.querySelector("[data-phase=playing]") && !document.querySelector("dialog[open]")) {
    const [row] = shown(".guess.current");
    const parts = [row ?? document.querySelector("#board"), ...shown("#pad > *, .hint-card")];
    if (row) row.scrollIntoView({ block: "nearest" });
    else scrollBy(0, Math.min(...parts.map((part) => part.getBoundingClientRect().top)));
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
  return faults;
})()
