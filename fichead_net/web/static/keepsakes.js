// What a guest can keep. None of it is a download, which Chrome blocks on plain http, and at the
// finale none of it needs the table.

import { all, the } from "./dom.js";
import { ask, shown } from "./link.js";

const WIDTH = 1080;
const MARGIN = 70;
const GOLD = "#ffd76a";
const PALE = "#d5ecd9";

/** @param {HTMLElement} button */
export async function keep(button) {
  const what = button.dataset.keep;
  if (what === "words") copyWords(button);
  else if (what === "back") history.back();
  else if (what === "page")
    openReport(shown?.report || (await (await ask("/evening.html"))?.text()));
  else saveTranscripts(await (await ask("/games.zip"))?.blob());
}

/** The clipboard's own interface is only for https. @param {HTMLElement} button */
function copyWords(button) {
  const words = /** @type {HTMLTextAreaElement} */ (the("#words"));
  words.select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Now copy what is selected";
}

/** @param {Blob} [zip] */
function saveTranscripts(zip) {
  if (!zip) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(zip);
  link.download = "fichead-games.zip";
  link.click();
}

// The evening's page takes this page's place, until Back.

/** @param {string} [html] */
function openReport(html) {
  if (!html) return;
  the("#report article").innerHTML = html.slice(html.indexOf("</style>"));
  history.pushState("report", "");
  showReport();
}

function showReport() {
  const isOpen = history.state === "report";
  if (isOpen !== the("#report").hidden) return;
  if (isOpen) /** @type {HTMLDialogElement} */ (the("dialog")).close();
  the("#report").hidden = !isOpen;
  the("#app").hidden = isOpen;
  for (const style of document.querySelectorAll("link[rel=stylesheet]")) {
    const isTheReports = style.getAttribute("href") === "/report.css";
    style.setAttribute("media", isTheReports === isOpen ? "all" : "not all");
  }
}

addEventListener("popstate", showReport);

// The picture is drawn here, so that every name is in this phone's own fonts.

export async function drawPicture() {
  const picture = all("#picture:not([src])")[0];
  if (!picture) return;
  await document.fonts.load("1em Fraunces").catch(() => {});
  const canvas = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  canvas.width = WIDTH;
  canvas.height = write(pen, picture) + MARGIN; // which also wipes that first draft
  const felt = pen.createRadialGradient(WIDTH / 2, 300, 0, WIDTH / 2, 300, canvas.height);
  felt.addColorStop(0, "#13713f");
  felt.addColorStop(1, "#06311b");
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, canvas.height);
  pen.strokeStyle = GOLD;
  pen.lineWidth = 4;
  pen.strokeRect(24, 24, WIDTH - 48, canvas.height - 48);
  write(pen, picture);
  picture.setAttribute("src", canvas.toDataURL());
}

/** Gives the height that it took. @param {CanvasRenderingContext2D} pen @param {HTMLElement} picture */
function write(pen, picture) {
  /** @param {string} selector @param {ParentNode} [within] */
  const words = (selector, within) => all(selector, within).map((one) => one.textContent ?? "");
  let y = MARGIN;
  /** @param {string} text @param {number} size @param {string} colour */
  const paragraph = (text, size, colour, gap = 0) => {
    pen.font = size > 36 ? `700 ${size}px Fraunces, serif` : `${size}px system-ui, sans-serif`;
    pen.fillStyle = colour;
    pen.textAlign = "center";
    y += gap;
    for (const line of wrapped(pen, text)) {
      y += 1.25 * size;
      pen.fillText(line, WIDTH / 2, y, WIDTH - 2 * MARGIN);
    }
  };
  paragraph(`Twenty-Two · ${new Date().toLocaleDateString([], { dateStyle: "long" })}`, 34, PALE);
  paragraph(words(".winner").join(), 84, GOLD, 20);
  for (const step of all(".podium li")) {
    const stars = Number.parseInt(words(".stars", step).join(), 10);
    paragraph(`${words(".place", step)} · ${stars} ★`, 36, PALE, 36);
    paragraph(words("bdi", step).join(", "), 62, "#fff");
  }
  y += 24;
  for (const award of all(".awards li")) {
    paragraph(words("b", award).join(), 40, GOLD, 24);
    paragraph(words("bdi", award).join(), 34, "#fff");
  }
  paragraph(picture.dataset.checks ?? "", 28, PALE, 50);
  return y;
}

/** @param {CanvasRenderingContext2D} pen @param {string} text */
function wrapped(pen, text) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines[lines.length - 1]} ${word}`;
    const fits = lines.length && pen.measureText(longer).width <= WIDTH - 2 * MARGIN;
    if (fits) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
