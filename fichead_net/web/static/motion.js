// Motion that explains. The page is changed at once, and each card is then seen to come from where
// it was. So nothing waits for an animation, and whatever is moving can already be tapped.

import { all, the } from "./dom.js";

// In milliseconds.
const MOVE = 260;
const TURN_OVER = 380;
const TRAVEL = 700;
const BETWEEN_CARDS = 22;

const isUnwanted = matchMedia("(prefers-reduced-motion: reduce)");
let isFrameAwaited = false;

/** @typedef {{card: HTMLElement, box: DOMRect, seat?: string}} Whereabouts */

/** Make a change to the page, and show what it moved. @param {() => void} change */
export function showing(change) {
  if (isUnwanted.matches || document.hidden || isFrameAwaited) return change();
  const before = whereabouts();
  const taker = all(".laid.best")[0]?.closest(".seat")?.id;
  const wasScored = all(".caption.bad").some(isAScore);
  change();
  // The places are read with the next frame, so that the page is laid out once for both.
  isFrameAwaited = true;
  requestAnimationFrame(() => {
    isFrameAwaited = false;
    showWhatMoved(before, taker, wasScored);
  });
}

/** @param {Map<string | undefined, Whereabouts>} before @param {string | undefined} taker @param {boolean} wasScored */
function showWhatMoved(before, taker, wasScored) {
  // All is measured first, since measuring after an animation has begun lays the page out again.
  const after = whereabouts();
  const middle = boxOf("#middle");
  const plates = new Map(all(".seat").map(({ id }) => [id, boxOf(`#${id} .plate`)]));
  const isLastTrick = all(".laid.losing").length > 0;
  let dealt = 0;
  for (const [id, now] of after) {
    const was = before.get(id);
    if (was?.card === now.card) continue;
    if (now.card.matches(".tick") || (now.seat && isLastTrick)) turnOver(now.card);
    else if (now.seat) fly(now.card, was?.box ?? plates.get(now.seat) ?? middle, now.box, MOVE);
    else if (!was) fly(now.card, middle, now.box, MOVE, BETWEEN_CARDS * dealt++);
  }
  for (const [id, was] of before) {
    if (was.seat && taker && !after.has(id)) gather(was, plates.get(taker) ?? middle);
  }
  if (!wasScored) all(".caption.bad").filter(isAScore).forEach(sendPoints);
}

/** `seat` is only for cards that are laid on the table. */
function whereabouts() {
  /** @type {Map<string | undefined, Whereabouts>} */
  const found = new Map();
  for (const card of all("#page [data-card]")) {
    const seat = card.closest(".laid")?.closest(".seat")?.id;
    found.set(card.dataset.card, { card, box: card.getBoundingClientRect(), seat });
  }
  return found;
}

/** @param {string} selector */
function boxOf(selector) {
  return (all(selector)[0] ?? the("#page")).getBoundingClientRect();
}

/** The transform that takes something in one box to the middle of another. @param {DOMRect} from @param {DOMRect} to */
function shift(from, to) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${x}px, ${y}px)`;
}

/** @param {HTMLElement} card @param {DOMRect} from @param {DOMRect} to @param {number} duration */
function fly(card, from, to, duration, delay = 0) {
  const start = {
    transform: `${shift(to, from)} scale(0.6) rotate(-12deg)`,
    opacity: 0,
    offset: 0,
  };
  card.animate([start, { opacity: 1, offset: 0.2 }], {
    duration,
    delay,
    easing: "ease-out",
    fill: "backwards",
  });
}

/** @param {HTMLElement} card */
function turnOver(card) {
  const edgeOn = { transform: "scale(0, 1.2)", offset: 0 };
  card.animate([edgeOn, { transform: "scale(1.25)", offset: 0.6 }], TURN_OVER);
}

/** Something that is only seen on its way. @param {HTMLElement} ghost @param {DOMRect} box @param {Keyframe[]} path @param {number} duration */
function haunt(ghost, box, path, duration) {
  ghost.style.left = `${box.x}px`;
  ghost.style.top = `${box.y}px`;
  ghost.style.setProperty("--card", `${box.height}px`);
  the("#flying").append(ghost);
  ghost.animate(path, { duration, easing: "ease-in" }).onfinish = () => ghost.remove();
}

/** @param {Whereabouts} was @param {DOMRect} to */
function gather({ card, box }, to) {
  const ghost = /** @type {HTMLElement} */ (card.cloneNode(true));
  for (const name of ["id", "role", "aria-label"]) ghost.removeAttribute(name);
  haunt(ghost, box, [{ transform: `${shift(box, to)} scale(0.3)`, opacity: 0.2 }], TURN_OVER);
}

/** @param {Element} caption */
function isAScore(caption) {
  return /\+\d/.test(caption.textContent ?? "");
}

/** The points rise from the middle of the table, and go to whoever takes them. @param {Element} caption */
function sendPoints(caption) {
  const seat = caption.closest(".seat")?.id;
  const from = boxOf(`#${seat} .laid`);
  const points = document.createElement("b");
  points.className = "points";
  points.textContent = caption.textContent?.match(/\+\d+/)?.[0] ?? "";
  const path = [
    { transform: `${shift(from, boxOf("#middle"))} scale(0.5)` },
    { transform: `${shift(from, boxOf("#middle"))} scale(1.6)`, offset: 0.3 },
    { transform: `${shift(from, boxOf(`#${seat} .score`))} scale(0.4)` },
  ];
  points.style.width = `${from.width}px`;
  haunt(points, from, path, TRAVEL);
}
