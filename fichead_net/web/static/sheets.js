// What opens over the table: the rules, the menu, the log and the chat. Back closes it.

import { all, kept, morph, setText, the } from "./dom.js";
import * as hand from "./hand.js";
import { askForSheet, shown, tap } from "./link.js";

const dialog = /** @type {HTMLDialogElement} */ (the("dialog"));
const field = /** @type {HTMLInputElement} */ (the("#say input"));
const talk = the("#talk");

let open = "";
let sent = ""; // a line stays in its field until the table has taken it
let lastRead = "";

/** @param {string} name */
export function show(name) {
  if (name && !open) history.pushState("sheet", "");
  if (!name && open) history.back();
  turnTo(name);
}

/** @param {string} name */
function turnTo(name) {
  const isChat = name === "chat";
  open = name;
  the("#chat").hidden = !isChat;
  the("#own").hidden = name !== "menu" || !shown?.code;
  dialog.className = name;
  morph(the("#sheet"), `<h2 id="sheet-title">${isChat ? "Chat" : "Asking the table…"}</h2>`);
  askForSheet(isChat ? "" : name);
  if (name && !dialog.open) dialog.showModal();
  if (!name) dialog.close();
  if (!name && shown?.turn) hand.focus();
  showAlert();
  followTheTalk();
}

/** @param {import("./link.js").Drawing} drawing @param {import("./link.js").Drawing} [before] */
export function draw(drawing, before) {
  if (drawing.talk !== before?.talk) {
    morph(talk, drawing.talk);
    followTheTalk();
  }
  if (drawing.said > (before?.said ?? 0) && sent && field.value === sent) setDraft("");
  setText(
    the("#code"),
    `Your code is ${drawing.code}. In another browser, it takes your seat back.`,
  );
  if (drawing.sheet) morph(the("#sheet"), drawing.sheet);
  else if (open && !(open === "chat" && drawing.code)) show("");
  showAlert();
}

function followTheTalk() {
  const latest = all(".speech", talk).pop()?.id ?? "";
  if (open === "chat") lastRead = latest;
  the("#open-chat").classList.toggle("unread", latest !== lastRead);
  talk.scrollTop = talk.scrollHeight;
}

/** What must not be missed while the table is covered. */
function showAlert() {
  const sources = ["#trouble", open === "chat" && "#message", shown?.turn && "#status"];
  const words = sources.map((selector) => selector && all(selector)[0]?.textContent);
  setText(the("#sheet-alert"), open ? words.filter(Boolean).join(" ") : "");
}

/** @param {string} text */
function setDraft(text) {
  field.value = kept.draft = text;
  sent = "";
}

/** @param {string} emoji */
export function react(emoji) {
  sent = ""; // or its echo would be taken for the draft's
  tap("say", { text: emoji });
  show("");
}

export function sendDraft() {
  sent = field.value;
  if (sent.trim()) tap("say", { text: sent });
  if (sent.trim().startsWith("/")) show(""); // its answer or its question is on the table
}

history.replaceState(null, ""); // a reload has closed whatever was open
setDraft(kept.draft ?? "");
field.addEventListener("input", () => setDraft(field.value));
dialog.addEventListener("cancel", () => show(""));
addEventListener("popstate", () => history.state !== "sheet" && open && turnTo(""));
addEventListener("trouble", showAlert);
