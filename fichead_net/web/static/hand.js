// What only this page knows of my turn: the cards that are picked, and if it is too soon to move.

import { all, the } from "./dom.js";
import { shown } from "./link.js";

const DOUBLE_TAP = 350; // ms. A new turn takes no move this soon, lest the last turn's tap land on it

/** @type {Set<string | undefined>} */
const picked = new Set();
let isSettling = false;

export function pickedCards() {
  return [...picked].map(Number);
}

/** @param {HTMLElement} card */
export function pick(card) {
  if (!picked.delete(card.dataset.card)) picked.add(card.dataset.card);
  show();
}

/** @param {string} turn @param {string} before */
export function draw(turn, before) {
  if (before && before !== turn) picked.clear();
  if (turn && turn !== before) begin(turn);
  show();
}

/** @param {string} turn */
function begin(turn) {
  isSettling = true;
  setTimeout(() => {
    if (shown?.turn !== turn) return;
    isSettling = false;
    show();
  }, DOUBLE_TAP);
  if (!the("dialog").hasAttribute("open")) focus();
}

export function focus() {
  all("#hand button:not(.barred)")[0]?.focus({ preventScroll: true });
  all("#moves")[0]?.scrollIntoView({ block: "nearest" });
}

function show() {
  const cards = all("#hand button");
  const playable = all("#hand button:not(.barred)").map((card) => card.dataset.card);
  for (const card of picked) {
    if (!playable.includes(card)) picked.delete(card);
  }
  for (const card of cards) {
    card.setAttribute("aria-pressed", String(picked.has(card.dataset.card)));
  }
  for (const button of all("#moves button")) {
    const wouldLoseMyPicks = button.dataset.do === "keep" && picked.size > 0;
    button.toggleAttribute("disabled", isSettling || !shown?.turn || wouldLoseMyPicks);
  }
  all("#move")[0]?.classList.toggle("primary", picked.size > 0);
  all("#hand")[0]?.style.setProperty("--gaps", String(Math.max(1, cards.length - 1)));
}
