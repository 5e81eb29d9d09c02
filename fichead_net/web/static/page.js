// Draws what the host's computer sends, and posts each tap. The rules are all at the other end.

/** @typedef {{screen: string, page: string, title: string, sheet: string, turn: string,
 *    alerts: number, is_final: boolean, is_closed: boolean, standings: string,
 *    version: string}} Drawing */
/** @type {{morph: (into: Element, html: string, options: object) => void}} */
const Idiomorph = Reflect.get(window, "Idiomorph");

// In milliseconds. A poll that is held for a second and has no answer soon after may be lost, so
// another is sent beside it.
const RETRY = 1500;
const GIVE_UP = 6000;
const SILENCE = 3500;
const DOUBLE_TAP = 350; // a new turn takes no move this soon, lest the last turn's tap land on it

const OUT_OF_REACH = "The table is out of reach, and may have closed. Trying to get back.";
const NOT_SENT = "That was not sent: the table is out of reach.";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const sheet = /** @type {HTMLElement} */ (document.getElementById("sheet"));
const trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));

const token = ownToken();
const isHostsView = /^\/host/i.test(location.pathname);
const secret = isHostsView ? location.hash.slice(1, 100) || "none" : "";
let password = isHostsView ? "" : location.hash.slice(1, 100);
let wasTyped = false;
/** @type {Drawing | undefined} */
let shown;
let openSheet = "";
/** @type {Set<string>} */
const picked = new Set();
let isSettling = false;
let heardAt = performance.now();
let polls = 0;
let latestAnswered = 0;
let retry = 0;

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function ownToken() {
  const fresh = randomId();
  try {
    localStorage.token ??= fresh;
    return String(localStorage.token);
  } catch {
    return fresh; // storage is blocked, so after a reload it takes the seat's code
  }
}

/** @param {string} path @param {object} body */
function post(path, body, patience = GIVE_UP) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), patience);
  const text = JSON.stringify({ token, password, was_typed: wasTyped, secret, ...body });
  return fetch(path, { method: "POST", body: text, signal: stop.signal });
}

// Following the table.

async function follow() {
  const number = ++polls;
  clearTimeout(retry);
  retry = setTimeout(retryNow, RETRY);
  const asked = { since: shown?.version, sheet: openSheet, table_view: location.pathname !== "/" };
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
  if (drawing && asked.sheet === openSheet) draw(drawing);
  if (number !== polls) return;
  if (drawing?.is_final) clearTimeout(retry);
  else follow();
}

function retryNow() {
  if (performance.now() - heardAt > SILENCE && !shown?.is_closed) {
    showTrouble(`${OUT_OF_REACH} ${shown?.standings ?? ""}`);
  }
  follow();
}

function wake() {
  if (!shown?.is_final) follow();
}

/** @param {string} text */
function showTrouble(text) {
  if (trouble.textContent !== text) trouble.textContent = text;
}

// Drawing.

/** @param {Drawing} drawing */
function draw(drawing) {
  const before = shown;
  shown = drawing;
  document.title = drawing.title;
  document.body.className = drawing.screen;
  const hadQuestion = page.querySelector(".question");
  morph(page, drawing.page);
  if (!hadQuestion) page.querySelector(".question")?.scrollIntoView({ block: "nearest" });
  morph(sheet, drawing.sheet);
  if (drawing.sheet && !dialog.open) dialog.showModal();
  if (!drawing.sheet && openSheet) showSheet("");
  if (before?.turn && before.turn !== drawing.turn) picked.clear();
  if (drawing.turn && drawing.turn !== before?.turn) beginTurn(drawing.turn);
  if (before && drawing.alerts > before.alerts && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(120);
  }
  showMine();
}

/** @param {Element} into @param {string} html */
function morph(into, html) {
  /** @param {string} name @param {Element} element */
  const beforeAttributeUpdated = (name, element) =>
    !(name === "aria-pressed" && element.closest("#hand")) &&
    !(name === "value" && element instanceof HTMLInputElement);
  // A move changes little of the page, and the browser compares faster than Idiomorph does.
  /** @param {Node} before @param {Node} after */
  const beforeNodeMorphed = (before, after) => !before.isEqualNode(after);
  const callbacks = { beforeAttributeUpdated, beforeNodeMorphed };
  Idiomorph.morph(into, html, { morphStyle: "innerHTML", callbacks });
}

/** @param {string} turn */
function beginTurn(turn) {
  isSettling = true;
  setTimeout(() => {
    if (shown?.turn !== turn) return;
    isSettling = false;
    showMine();
  }, DOUBLE_TAP);
  document.getElementById("moves")?.scrollIntoView({ block: "nearest" });
}

/** Show what only this page knows: the cards that are picked, and if it is too soon to move. */
function showMine() {
  const cards = /** @type {HTMLButtonElement[]} */ ([...page.querySelectorAll("#hand button")]);
  const playable = cards.filter((card) => !card.dataset.do).map((card) => card.value);
  for (const card of picked) {
    if (!playable.includes(card)) picked.delete(card);
  }
  for (const card of cards) {
    card.setAttribute("aria-pressed", String(picked.has(card.value)));
  }
  for (const button of page.querySelectorAll("#moves button")) {
    button.toggleAttribute("disabled", isSettling || !shown?.turn);
  }
}

// Taps.

/** @param {string} action @param {string} name @param {string} text */
async function tap(action, name, text = "") {
  const cards = [...picked].map(Number);
  const body = { id: randomId(), do: action, name, text, cards, turn: shown?.turn };
  const response = await post("/tap", body).catch(() => undefined);
  if (!response?.ok) showTrouble(NOT_SENT);
  if (shown?.is_final) follow();
  return response?.ok;
}

/** @param {string} name */
function showSheet(name) {
  openSheet = name;
  if (!name) dialog.close();
  if (shown) shown.version = "";
  follow();
}

/** @param {string} file */
async function save(file) {
  const response = await post(`/${file}`, {}, 10 * GIVE_UP).catch(() => undefined);
  if (!response?.ok) {
    showTrouble(NOT_SENT);
    return;
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = `fichead-${file}`;
  link.click();
}

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button) return;
  const meant = button.dataset;
  if (meant.sheet !== undefined) {
    showSheet(meant.sheet);
  } else if (meant.save) {
    save(meant.save);
  } else if (meant.do) {
    tap(meant.do, button.value);
    if (openSheet) showSheet("");
  } else if (button.closest("#hand")) {
    if (!picked.delete(button.value)) picked.add(button.value);
    showMine();
  }
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const text = input.value;
  if (!form.dataset.do) {
    password = text;
    wasTyped = true;
    history.replaceState(null, "", `#${text.replace(/[^\w-]/g, "")}`);
    follow();
    return;
  }
  if (openSheet) showSheet("");
  if (form.id === "chat") input.value = "";
  const wasSent = await tap(form.dataset.do, form.dataset.name ?? "", text);
  if (!wasSent) input.value ||= text;
});

document.addEventListener("change", (event) => {
  const list = event.target;
  if (list instanceof HTMLSelectElement) tap("pick", list.dataset.name ?? "", list.value);
});

dialog.addEventListener("cancel", () => showSheet(""));
// Scanning another table's code, at the same address, may change nothing but the password.
addEventListener("hashchange", () => location.reload());
addEventListener("online", wake);
addEventListener("pageshow", wake);
document.addEventListener("visibilitychange", wake);
