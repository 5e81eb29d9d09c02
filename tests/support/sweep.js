// Lists all that must be read or tapped, but is covered, cut off or out of reach.
// On a television only a list that takes turns may be scrolled.
({ isTelevision, notch }) => {
  const root = document.querySelector("dialog[open]") ?? document.getElementById("app");
  const IN_PASSING = ".bubble, .reaction, .spoken, #flying, option, textarea, .code";
  const faults = new Set();

  function isShown(element) {
    return element.checkVisibility() && !element.closest(IN_PASSING);
  }

  function bringIntoView(element, boxOf) {
    for (let around = element; around; around = around.parentElement) {
      const scrolls = /auto|scroll/.test(getComputedStyle(around).overflowY);
      if (scrolls && (!isTelevision || around.matches(".turns, dialog *, .question"))) {
        const [box, frame] = [boxOf(), around.getBoundingClientRect()];
        around.scrollTop += box.y + box.height / 2 - frame.y - 0.6 * frame.height;
      }
    }
  }

  function check(element, what, boxOf, pointsIn) {
    bringIntoView(element, boxOf);
    for (const [x, y] of pointsIn(boxOf())) {
      const found = x >= notch && x <= innerWidth - notch && document.elementFromPoint(x, y);
      if (!found || !(element.contains(found) || found === element.closest("p, li, h1, h2"))) {
        const by = found ? `under ${found.tagName}#${found.id}.${found.className}` : "off the screen";
        faults.add(`${what.slice(0, 30)}: ${by}`);
      }
    }
  }

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    if (!text.data.trim() || !isShown(text.parentElement)) continue;
    const range = new Range();
    range.setStart(text, text.data.search(/\S/));
    range.setEnd(text, text.data.trimEnd().length);
    const lines = [...range.getClientRects()].flatMap((box, at) => (box.width > 6 ? [at] : []));
    for (const at of lines.length > 6 ? [...lines.slice(0, 3), ...lines.slice(-3)] : lines) {
      check(text.parentElement, text.data.trim(), () => range.getClientRects()[at], (box) => [
        [box.left + 2, box.top + 0.3 * box.height],
        [box.right - 2, box.top + 0.7 * box.height],
      ]);
    }
  }

  for (const control of root.querySelectorAll("button, input, select, .code, .card[role=img]")) {
    if (!control.checkVisibility()) continue;
    const what = control.ariaLabel ?? control.textContent ?? control.id;
    const strip = control.matches(".hand .card") ? 27 : 0.45 * control.offsetWidth;
    // Of a card it is the index that counts, and in my hand a strip that is wide enough to tap.
    const depths = control.matches(".hand .card") ? [0.2, 0.5, 0.8] : [0.2];
    const cardsPoints = (box) =>
      depths.flatMap((y) => [3, strip].map((x) => [box.left + x, box.top + y * box.height]));
    const corners = (box) => [
      [box.left + 8, box.top + 8],
      [box.right - 8, box.bottom - 8],
    ];
    const boxOf = () => control.getBoundingClientRect();
    check(control, what, boxOf, control.matches(".card") ? cardsPoints : corners);
  }
  return [...faults];
};
