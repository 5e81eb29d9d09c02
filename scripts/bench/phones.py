"""Phones: how soon they draw a tap, and what a long evening of them costs the host."""

import asyncio
import multiprocessing
import re
import socket
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from threading import Thread
from urllib.parse import urlsplit

from scripts.bench import bare_page
from scripts.bench.report import figure, percentile, row
from scripts.bench.tables import memory
from tests.support.browsers import PHONES, Handset, chromium
from tests.support.phones import Tab
from tests.support.programs import LOOPBACK, Program

NAMES = ["Bob", "Col", "Dot", "Eve", "Flo", "Gus"]
TAPS = 100
BETWEEN_TAPS = 0.4  # seconds. A new turn's buttons are off for most of that
UNFELT = 50  # ms. A tap that takes no longer is quick enough, however quick the bare page is
GAMES = 20
MOST_MIB = 80

# Each page notes its own times, so that driving it adds nothing to them.
WATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  const latest = () => document.getElementById("latest")?.textContent;
  let before = latest();
  window.times = { tapped: 0, drawn: [] };
  const { json } = Response.prototype;
  Response.prototype.json = async function () { return (window.drawing = await json.call(this)); };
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


@contextmanager
def served(serve: Callable, *arguments: object) -> Iterator[str]:
    """Run a page's server in a process of its own, and give its address."""
    with socket.create_server(("127.0.0.1", 0)) as sock:
        spawn = multiprocessing.get_context("spawn")
        server = spawn.Process(target=serve, args=(sock, *arguments), daemon=True)
        server.start()
        try:
            yield f"http://127.0.0.1:{sock.getsockname()[1]}/"
        finally:
            server.kill()


def against_the_bare_page(what: str, ours: list[float], bare: list[float]) -> None:
    floor = percentile(bare, 95)
    row(f"{what}, p95, v a bare page", percentile(ours, 95), floor, "ms", max(2, UNFELT / floor))
    row("  median", median(ours), median(bare), "ms")


def tap_at_the_table(host: Program, seated: list[Handset], bare: list[Handset]) -> list[list[dict]]:
    """Gives what the six pages showed before each tap."""
    ours, theirs, drawings = [], [], []
    while len(ours) < TAPS:
        if seated[0].page.locator(".winner").count():
            host.send("/rematch")
        shown = [handset.page.evaluate("drawing") for handset in seated]
        if not any(drawing["turn"] for drawing in shown):
            time.sleep(BETWEEN_TAPS)
        elif took := tap(seated):
            drawings.append(shown)
            ours.append(took)
            theirs.append(tap(bare))
    against_the_bare_page("a tap until six browsers draw it", ours, theirs)
    return drawings


def tap_again(drawings: list[list[dict]], handsets: list[Handset], bare: list[Handset]) -> None:
    with served(bare_page.replay, drawings) as url:
        for seat, handset in enumerate(handsets):
            handset.open(f"{url}#{seat}")
            handset.page.wait_for_selector("#latest", state="attached")
            watched(handset)
        ours, theirs = [], []
        while len(ours) < len(drawings) - 1:
            if took := tap(handsets):
                ours.append(took)
                theirs.append(tap(bare))
    against_the_bare_page("the same drawings with no host", ours, theirs)


def six_browsers(host: Program, url: str) -> None:
    with chromium() as browser, served(bare_page.serve) as bare_url:
        seated = [watched(Handset(browser, url)).sit(name) for name in NAMES]
        bare = [watched(Handset(browser, bare_url)) for _ in NAMES]
        tap_again(tap_at_the_table(host, seated, bare), seated, bare)


async def five_tabs(url: str) -> list[Tab]:
    """Each has an address of its own, as at a real table, since requests are limited by address."""
    tabs = [Tab(urlsplit(url).port, address=f"127.0.0.{number}") for number in range(2, 7)]
    return [await tab.sit(name) for tab, name in zip(tabs, NAMES, strict=False)]


def latest(tab: Tab) -> list[str]:
    return re.findall(r'id="latest".*?</p>', tab.drawing["page"])


async def tap_a_tab(tabs: list[Tab]) -> tuple[float, float] | None:
    """If one of these is to play: when it taps, and when all have the answer, as `drawn_after`."""
    mover = next((tab for tab in tabs if tab.drawing["turn"]), None)
    if mover is None or "Keep all" in mover.text:
        return mover and await mover.tap("keep")
    before = list(map(latest, tabs))
    start = time.time()
    await mover.tap("lowest")
    for tab, shown in zip(tabs, before, strict=True):
        await tab.until(lambda tab=tab, shown=shown: latest(tab) != shown)
    return 1000 * start, 1000 * time.time()


def one_browser(host: Program, url: str) -> None:
    """Real phones do not share a processor. So here one draws, and five only fetch."""
    loop = asyncio.new_event_loop()  # on a thread, since Playwright has this one's
    Thread(target=loop.run_forever, daemon=True).start()

    def run(work: Coroutine) -> object:
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    with chromium() as browser, served(bare_page.serve) as bare_url:
        tabs = run(five_tabs(url))
        handset = watched(Handset(browser, url).sit(NAMES[-1]))
        bare = watched(Handset(browser, bare_url))
        answered, drawn, theirs = [], [], []
        while len(drawn) < TAPS:
            if handset.page.locator(".winner").count():
                host.send("/rematch")
            if times := run(tap_a_tab(tabs)):
                start, end = times
                answered.append(end - start)
                drawn.append(max(end, drawn_after(start, handset)) - start)
                theirs.append(tap([bare]))
            else:
                tap([handset])
        for tab in tabs:
            run(tab.close())
    against_the_bare_page("one browser draws and five fetch", drawn, theirs)
    figure("  until the five have it, p95", percentile(answered, 95), "ms")


@contextmanager
def table_for_six(home: Path) -> Iterator[tuple[Program, str]]:
    host = Program(home, "host", *PHONES, "--no-seat", "--players", 6, "--stay")
    try:
        yield host, host.next("listening")["phone_url"]
    finally:
        host.kill()


def measure_taps(folder: Path) -> None:
    with table_for_six(folder / "one") as table:
        one_browser(*table)
    with table_for_six(folder / "six") as table:
        six_browsers(*table)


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
    options = [*LOOPBACK, "--phone-port", 0, "--pace", 0, "--stay"]
    with closing(Program(folder / "host", "party", *options)) as host:
        after = asyncio.run(memory_by_game(host, host.next("listening")))
    row(f"five phones and two views, after {GAMES} games", after[-1], MOST_MIB, "MiB", 1)
    row("  v after 2", after[-1], after[1], "MiB", 1.05)
