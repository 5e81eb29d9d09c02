// Finding and changing the page's elements, and what this browser remembers.

/** @type {{morph: (into: Element, from: Node, options: object) => void}} */
const Idiomorph = Reflect.get(window, "Idiomorph");

/** An element that page.html always has. @param {string} selector */
export function the(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} selector @param {ParentNode} within */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** Only if it differs, or a screen reader says it again. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Make an element hold this HTML, keeping focus and what is typed. @param {Element} into @param {string} html */
export function morph(into, html) {
  /** @param {string} name @param {Element} element */
  const beforeAttributeUpdated = (name, element) =>
    !(["aria-pressed", "style"].includes(name) && element.closest("#hand")) &&
    !(name === "value" && element instanceof HTMLInputElement);
  // A move changes little of the page, and the browser compares faster than Idiomorph does.
  /** @param {Node} before @param {Node} after */
  const beforeNodeMorphed = (before, after) => !before.isEqualNode(after);
  const callbacks = { beforeAttributeUpdated, beforeNodeMorphed };
  // Given text, Idiomorph would make a whole document to parse it in.
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  // Removing the element that has the focus would make the browser restyle the page in mid-morph.
  const focused = /** @type {HTMLElement} */ (into.querySelector("[id]:focus"));
  if (focused && !parsed.content.getElementById(focused.id)) focused.blur();
  Idiomorph.morph(into, parsed.content, { morphStyle: "innerHTML", callbacks });
}

/** What outlasts a reload. Where storage is blocked, nothing does. @type {Record<string, string>} */
export const kept = (() => {
  try {
    localStorage.token ??= "";
    return localStorage;
  } catch {
    return {};
  }
})();
