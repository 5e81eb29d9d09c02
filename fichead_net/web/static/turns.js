// No one can scroll a television, so a list that is too long for its place shows a part at a time.

import { all } from "./dom.js";

const EACH_PART = 6000; // ms

export function takeTurns() {
  for (const list of all(".stage .turns")) {
    const { top, bottom } = list.getBoundingClientRect();
    const boxes = all("h2, li, p", list).map((item) => item.getBoundingClientRect());
    // The item that is cut short comes to the top, unless it is taller than the list.
    const next = boxes.find((box) => box.bottom > bottom + 1 && box.top > top + 1);
    const step = next && next.top <= bottom ? next.top - top : 0.7 * list.clientHeight;
    list.scrollTop = hasMore(list) ? list.scrollTop + step : 0;
  }
  showWhichHaveMore();
}

/** @param {Element} list */
function hasMore(list) {
  return list.scrollTop + list.clientHeight < list.scrollHeight - 1;
}

export function showWhichHaveMore() {
  for (const list of all(".stage .turns")) list.classList.toggle("has-more", hasMore(list));
}

setInterval(takeTurns, EACH_PART);
