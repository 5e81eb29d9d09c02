"""Phones: how soon six real browsers draw a tap, and what a long evening of them costs the host."""

import asyncio
import multiprocessing
import socket
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from scripts.bench import bare_page
from scripts.bench.report import percentile, row
from scripts.bench.tables import memory
from tests.support.browsers import PHONES, Handset, chromium
from tests.support.phones import Tab
from tests.support.programs import Program

NAMES = ["Bob", "Col", "Dot", "Eve", "Flo", "Gus"]
TAPS = 200
BETWEEN_TAPS = 0.4  # seconds. A new turn's buttons are off for most of that
GAMES = 20
MOST_MIB = 80

# Each page notes its own times, so that driving it adds nothing to them.
WATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  const latest = () => document.getElementById("latest")?.textContent;
  let before = latest();
  window.times = { tapped: 0, answered: [], drawn: [] };
  addEventListener("click", () => { times.tapped = now(); }, true);
  new MutationObserver(() => {
    if (latest() === before) return;
    before = latest();
    const answer = performance.getEntriesByName(`${location.origin}/poll`).at(-1);
    times.answered.push(performance.timeOrigin + answer.responseEnd);
    performance.clearResourceTimings();
    requestAnimationFrame(() => setTimeout(() => times.drawn.push(now())));
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
TAP = """() => {
  const button = document.querySelector("#plain-move:enabled");
  if (button) setTimeout(() => button.click(), 20);
  return button?.textContent;
}"""


def tap(handsets: list[Handset]) -> tuple[float, float] | None:
    """Make the move that is due. Gives the ms until all have their answer, and have drawn it."""
    for mover in handsets:
        if label := mover.page.evaluate(TAP):
            break
    time.sleep(BETWEEN_TAPS)
    if label != "Play lowest":
        return None
    start = mover.page.evaluate("times.tapped")
    firsts = f"[times.answered, times.drawn].map((all) => all.find((time) => time > {start}))"
    for handset in handsets:
        handset.page.wait_for_function(f"{firsts}.every(Boolean)")
    times = [handset.page.evaluate(firsts) for handset in handsets]
    answered, drawn = (max(each) - start for each in zip(*times, strict=True))
    return answered, drawn


def measure_taps(folder: Path) -> None:
    sock = socket.create_server(("127.0.0.1", 0))
    floor = multiprocessing.get_context("spawn").Process(target=bare_page.serve, args=(sock,))
    floor.start()
    host = Program(folder, "host", *PHONES, "--no-seat", "--players", 6, "--stay")
    try:
        url = host.next("listening")["phone_url"]
        with chromium() as browser:
            seated = [Handset(browser, url).sit(name) for name in NAMES]
            bare = [Handset(browser, f"http://127.0.0.1:{sock.getsockname()[1]}/") for _ in NAMES]
            for handset in seated + bare:
                handset.page.evaluate(WATCH)
            pairs = []
            while len(pairs) < TAPS:
                if seated[0].page.locator(".winner").count():
                    host.send("/rematch")
                if ours := tap(seated):
                    pairs.append((*ours, *tap(bare)))
    finally:
        host.kill()
        floor.kill()
    answered, drawn, bare_answered, bare_drawn = map(list, zip(*pairs, strict=True))
    slowest, bare_slowest = percentile(drawn, 95), percentile(bare_drawn, 95)
    most = round(max(2, 50 / bare_slowest), 2)
    row("a tap until six pages draw it, p95, v a bare page", slowest, bare_slowest, "ms", most)
    row("  median", median(drawn), median(bare_drawn), "ms")
    answers = percentile(answered, 95), percentile(bare_answered, 95)
    row("  until all six have the host's answer, p95", *answers, "ms")


async def memory_by_game(host: Program, url: str) -> list[float]:
    # Each from an address of its own, as at a real table, since requests are limited by address.
    port = urlsplit(url).port
    tabs = [Tab(port, address=f"127.0.0.{number}") for number in range(2, 7)]
    for tab, name in zip(tabs, NAMES, strict=False):
        await tab.sit(name)
    after = []
    for _ in range(GAMES):
        host.send("/start")
        for tab in tabs:
            await tab.until(lambda tab=tab: tab.drawing["screen"] == "game")
        await asyncio.gather(*(tab.play_out() for tab in tabs))
        after.append(memory(host.process.pid))
        for tab in tabs:
            tab.raw.clear()
    for tab in tabs:
        await tab.close()
    return after


def measure_memory(folder: Path) -> None:
    host = Program(folder / "host", "host", *PHONES, "--name", "Ann", "--stay")
    programs = [host]
    try:
        listening = host.next("listening")
        for number in range(5):
            watch = [f"127.0.0.1:{listening['port']}", "--watch", "--stay", "--name", f"W{number}"]
            programs.append(Program(folder / f"W{number}", "join", *watch))
            programs[-1].next("seated")
        after = asyncio.run(memory_by_game(host, listening["phone_url"]))
    finally:
        for program in programs:
            program.kill()
    row(f"five phones and five spectators, after {GAMES} games", after[-1], MOST_MIB, "MiB", 1)
    row("  v after 2", after[-1], after[1], "MiB", 1.05)
