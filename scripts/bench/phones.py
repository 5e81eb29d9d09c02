"""Phones: how soon they draw a tap, and what a long evening of them costs the host."""

import asyncio
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from scripts.bench.report import row
from scripts.bench.tables import memory
from tests.support.browsers import Handset
from tests.support.phones import Tab
from tests.support.programs import LOOPBACK, Program

NAMES = ["Bob", "Col", "Dot", "Eve", "Flo", "Gus"]
TAPS = 100
BETWEEN_TAPS = 0.4  # seconds. A new turn's buttons are off for most of that
GAMES = 20
MOST_MIB = 80

# Each page notes its own times, so that driving it adds nothing to them.
WATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  const latest = () => document.getElementById("latest")?.textContent;
  let before = latest();
  window.times = { tapped: 0, drawn: [] };
  addEventListener("click", () => { times.tapped = now(); }, true);
  new MutationObserver(() => {
    if (latest() !== before) requestAnimationFrame(() => setTimeout(() => times.drawn.push(now())));
    before = latest();
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
TAP = """() => {
  const button = document.querySelector("#plain-move:enabled");
  if (button) setTimeout(() => button.click(), 20);
  return button?.textContent;
}"""


def drawn_after(start: float, handset: Handset) -> float:
    """When the page first drew a new move, in ms since 1970, as `start` is."""
    time.sleep(max(0, start / 1000 + BETWEEN_TAPS - time.time()))
    return handset.page.wait_for_function(f"times.drawn.find((at) => at > {start})").json_value()


def tap(handsets: list[Handset]) -> float | None:
    """Make the move that is due. If it is a play, gives the ms until all have drawn it."""
    for mover in handsets:
        if label := mover.page.evaluate(TAP):
            break
    time.sleep(BETWEEN_TAPS)
    if label != "Play lowest":
        return None
    start = mover.page.evaluate("times.tapped")
    return max(drawn_after(start, handset) for handset in handsets) - start


def watched(handset: Handset) -> Handset:
    handset.page.evaluate(WATCH)
    return handset


async def five_tabs(url: str) -> list[Tab]:
    """Each has an address of its own, as at a real table, since requests are limited by address."""
    tabs = [Tab(urlsplit(url).port, address=f"127.0.0.{number}") for number in range(2, 7)]
    return [await tab.sit(name) for tab, name in zip(tabs, NAMES, strict=False)]


async def memory_by_game(host: Program, listening: dict[str, str]) -> list[float]:
    tabs = await five_tabs(listening["phone_url"])
    views = [
        Tab(tabs[0].port, table_view=True, address="127.0.0.7"),
        Tab(tabs[0].port, secret=urlsplit(listening["host_view_url"]).fragment),
    ]
    after = []
    for _ in range(GAMES):
        host.send("/start")
        for tab in tabs:
            await tab.until(lambda tab=tab: tab.drawing["screen"] == "game")
        await asyncio.gather(*(tab.play_out() for tab in tabs))
        after.append(memory(host.process.pid))
        for tab in [*tabs, *views]:
            tab.raw.clear()
    for tab in [*tabs, *views]:
        await tab.close()
    return after


def measure_memory(folder: Path) -> None:
    options = [*LOOPBACK, "--phone-port", 0, "--pace", 0, "--rule", "first-out", "--stay"]
    with closing(Program(folder / "host", "party", *options)) as host:
        after = asyncio.run(memory_by_game(host, host.next("listening")))
    row(f"five phones and two views, after {GAMES} games", after[-1], MOST_MIB, "MiB", 1)
    row("  v after 2", after[-1], after[1], "MiB", 1.05)
