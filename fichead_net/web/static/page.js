// Draws what the host's computer sends, and posts each tap. The rules are all at the other end.

import { all, morph, the } from "./dom.js";
import * as hand from "./hand.js";
import * as keepsakes from "./keepsakes.js";
import { start, tap, tryPassword } from "./link.js";
import * as motion from "./motion.js";
import * as sheets from "./sheets.js";
import * as sound from "./sound.js";
import * as turns from "./turns.js";

/** @param {import("./link.js").Drawing} drawing @param {import("./link.js").Drawing} [before] */
function draw(drawing, before) {
  const hadQuestion = all(".question").length;
  document.title = drawing.title;
  document.documentElement.className = drawing.screen;
  the("nav").hidden = !drawing.code;
  if (drawing.page !== before?.page) {
    motion.showing(() => {
      morph(the("#page"), drawing.page);
      hand.draw(drawing.turn, before?.turn ?? "");
    });
  }
  if (drawing.screen !== before?.screen && !drawing.turn) the("#page").scrollTop = 0;
  sheets.draw(drawing, before);
  keepsakes.drawPicture();
  turns.showWhichHaveMore();
  if (!hadQuestion) all(".question")[0]?.scrollIntoView({ block: "nearest" });
  if (before && drawing.alerts > before.alerts) sound.call();
}

/** @param {MouseEvent} event */
function click(event) {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button) return;
  const meant = button.dataset;
  if (meant.sheet !== undefined) {
    sheets.show(meant.sheet);
  } else if (meant.keep) {
    keepsakes.keep(button);
  } else if (meant.say) {
    sheets.react(meant.say);
  } else if (meant.do) {
    tap(meant.do, { name: button.value, cards: hand.pickedCards() });
    if (button.closest("dialog")) sheets.show("");
  } else if (meant.card) {
    hand.pick(button);
  }
}

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const text = form.querySelector("input")?.value ?? "";
  if (form.id === "say") {
    sheets.sendDraft();
  } else if (form.dataset.do) {
    tap(form.dataset.do, { name: form.dataset.name, text });
    if (form.closest("dialog")) sheets.show("");
  } else {
    tryPassword(text);
  }
}

/** @param {Event} event */
function change({ target }) {
  if (target instanceof HTMLSelectElement) {
    tap("pick", { name: target.dataset.name, text: target.value });
  }
}

// A browser that lacks these is left with page.html's own words.
if (CSS.supports("inset", "0") && "HTMLDialogElement" in window) {
  document.addEventListener("click", click);
  document.addEventListener("submit", submit);
  document.addEventListener("change", change);
  start(draw);
}
