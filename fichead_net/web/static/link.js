// Following the table by long polls, and posting to it.

import { kept, setText, the } from "./dom.js";

/** @typedef {{screen: string, page: string, title: string, sheet: string, talk: string,
 *    said: number, code: string, turn: string, alerts: number, is_final: boolean,
 *    is_closed: boolean, standings: string, report: string, version: string}} Drawing */

// In milliseconds. A poll that is held for a second and has no answer soon after may be lost, so
// another is sent beside it.
const RETRY = 1500;
const GIVE_UP = 6000;
const SILENCE = 3500;

const OUT_OF_REACH = "The table is out of reach, and may have closed. Trying to get back.";
const NOT_DONE = "That could not be done: the table is out of reach.";

kept.token ||= randomId();
const token = kept.token;
const isHostsView = /^\/host/i.test(location.pathname);
const secret = isHostsView ? location.hash.slice(1, 100) || "none" : "";
let password = isHostsView ? "" : location.hash.slice(1, 100);
let wasTyped = false;

/** @type {Drawing | undefined} */
export let shown;
/** @type {(drawing: Drawing, before?: Drawing) => void} */
let draw;
let sheet = "";
let heardAt = performance.now();
let polls = 0;
let latestAnswered = 0;
let retry = 0;

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {typeof draw} drawer */
export function start(drawer) {
  draw = drawer;
  const wake = () => {
    heardAt = performance.now();
    if (!shown?.is_final) follow();
  };
  addEventListener("online", wake);
  addEventListener("pageshow", wake);
  document.addEventListener("visibilitychange", wake);
  // Scanning another table's code, at the same address, may change nothing but the password.
  addEventListener("hashchange", () => location.reload());
}

/** @param {string} path @param {object} body */
function post(path, body) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), GIVE_UP);
  const text = JSON.stringify({ token, password, was_typed: wasTyped, secret, ...body });
  return fetch(path, { method: "POST", body: text, signal: stop.signal });
}

/** Post, and say so if that fails. @param {string} path @param {object} body */
export async function ask(path, body = {}) {
  const response = await post(path, body).catch(() => undefined);
  if (!response?.ok) showTrouble(NOT_DONE);
  return response?.ok ? response : undefined;
}

/** @param {string} action @param {{name?: string, text?: string, cards?: number[]}} more */
export async function tap(action, more = {}) {
  await ask("/tap", { id: randomId(), do: action, turn: shown?.turn, ...more });
  if (shown?.is_final) follow();
}

/** @param {string} typed */
export function tryPassword(typed) {
  password = typed;
  wasTyped = true;
  history.replaceState(null, "", `#${typed.replace(/[^\w-]/g, "")}`);
  follow();
}

/** Have each drawing come with this sheet, or with none. @param {string} name */
export function askForSheet(name) {
  sheet = name;
  if (shown) shown.version = "";
  follow();
}

async function follow() {
  const number = ++polls;
  clearTimeout(retry);
  // Android lets a page run on in a pocket, and the others would wait for someone who is not there.
  if (document.hidden && matchMedia("(pointer: coarse)").matches) return;
  retry = setTimeout(retryNow, RETRY);
  const asked = { since: shown?.version, sheet, table_view: location.pathname !== "/" };
  let drawing;
  try {
    const response = await post("/poll", asked);
    if (!response.ok && response.status !== 401) return;
    drawing = response.status === 204 ? undefined : await response.json();
  } catch {
    return;
  }
  if (number < latestAnswered) return;
  latestAnswered = number;
  heardAt = performance.now();
  showTrouble("");
  if (drawing && asked.sheet === sheet) {
    const before = shown;
    shown = drawing;
    draw(drawing, before);
    if (!document.hidden) await painted();
  }
  if (number !== polls) return;
  if (drawing?.is_final) clearTimeout(retry);
  else follow();
}

/** The next drawing is asked for only now, so that it does not hold up this one. */
function painted() {
  return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}

function retryNow() {
  if (performance.now() - heardAt > SILENCE && !shown?.is_closed) {
    showTrouble(`${OUT_OF_REACH} ${shown?.standings ?? ""}`);
  }
  follow();
}

/** @param {string} text */
function showTrouble(text) {
  if (the("#trouble").textContent === text) return;
  setText(the("#trouble"), text);
  dispatchEvent(new Event("trouble"));
}
