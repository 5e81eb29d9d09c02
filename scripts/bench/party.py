"""A party beside release 3: its start, a tap, the evening's page, and the league's cost."""

import asyncio
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from scripts.bench.phones import TAPS, tap, watched
from scripts.bench.record import GAMES, make_games
from scripts.bench.report import percentile, released_source, row
from scripts.bench.saved import ms_until
from scripts.history import REPOSITORY
from tests.support.browsers import PHONES, Handset, chromium
from tests.support.phones import Tab
from tests.support.programs import LOOPBACK, Program

STARTS = 9
LONG_EVENING = 40  # games
MOVES = 200
QUICK = ["--level", "easy", "--pace", 0, "--stay"]


def ms_until_served(source: Path, home: Path, *arguments: object) -> float:
    start = time.perf_counter()
    with closing(Program(home, *arguments, cwd=source)) as host:
        build_opener(ProxyHandler({})).open(host.next("listening")["phone_url"]).read()
        return 1000 * (time.perf_counter() - start)


def measure_start(folder: Path) -> None:
    old = released_source(folder)
    pairs = [
        (
            ms_until_served(REPOSITORY, folder / "ours", "party", *LOOPBACK, "--phone-port", 0),
            ms_until_served(old, folder / "theirs", "host", *PHONES),
        )
        for _ in range(STARTS)
    ]
    ours, theirs = map(median, zip(*pairs, strict=True))
    row("party until its page is served, v release 3", ours, theirs, "ms", 1.2)


def measure_tap(folder: Path) -> None:
    """One phone against five bots, at each of two tables, tapped by turns."""
    sources = [REPOSITORY, released_source(folder)]
    with chromium() as browser, ExitStack() as hosts:
        sides = []
        for at, source in enumerate(sources):
            options = [*PHONES, "--no-seat", "--bots", 5, "--players", 6, "--open", *QUICK]
            host = Program(folder / str(at), "host", *options, "--pace", 0.05, cwd=source)
            hosts.callback(host.kill)
            phone = watched(Handset(browser, host.next("listening")["phone_url"])).sit("Bob")
            sides.append((host, phone, []))
        while min(len(times) for _, _, times in sides) < TAPS:
            for host, phone, times in sides:
                if phone.page.locator(".winner").count():
                    host.send("/rematch")
                times += filter(None, [tap([phone])])
    ours, theirs = (times for _, _, times in sides)
    row("a tap until it is drawn, median, v release 3", median(ours), median(theirs), "ms", 1)
    row("  p95", percentile(ours, 95), percentile(theirs, 95), "ms")


async def ms_for_the_page(source: Path, home: Path) -> float:
    options = [*PHONES, "--open", "--name", "Ann", "--bots", 3, "--players", 4, *QUICK]
    with closing(Program(home, "host", *options, cwd=source)) as host:
        port = urlsplit(host.next("listening")["phone_url"]).port
        for game in range(LONG_EVENING):
            host.send("/rematch" if game else "/table")
            host.next("game_over")
        tab = await Tab(port).sit("Bob")
        start = time.perf_counter()
        response, _ = await tab.post("/evening.html")
        took = time.perf_counter() - start
        await tab.close()
        assert response.ok
        return 1000 * took


def measure_page(folder: Path) -> None:
    sides = [(REPOSITORY, folder / "ours"), (released_source(folder), folder / "theirs")]
    ours, theirs = (asyncio.run(ms_for_the_page(*side)) for side in sides)
    row(f"the evening's page after {LONG_EVENING} games, v release 3", ours, theirs, "ms")


def lobby_and_move(home: Path, guests_home: Path) -> tuple[float, float]:
    """The ms from a host's start until a guest is seated, and the median of the guest's moves."""
    start = time.perf_counter()
    options = [*LOOPBACK, "--open", "--name", "Mòrag", "--players", 2, *QUICK]
    with closing(Program(home, "host", *options)) as host:
        joining = [f"127.0.0.1:{host.next('listening')['port']}", "--name", "Iain", "--stay"]
        with closing(Program(guests_home, "join", *joining, moves=0)) as guest:
            guest.next("seated")
            lobby = time.perf_counter() - start
            seat, moves = guest.next("started")["seat"], []
            turn = guest.next("turn")
            while turn["event"] == "turn" and len(moves) < MOVES:
                start = time.perf_counter()
                guest.answer(turn)
                guest.next("played" if turn["phase"] == "play" else "exchanged", seat=seat)
                moves.append(time.perf_counter() - start)
                turn = guest.next_of("turn", "game_over")
    return 1000 * lobby, 1000 * median(moves)


def measure_league(folder: Path) -> None:
    make_games(folder / "many", GAMES)
    for which in ("still to be checked", "checked before"):
        runs = [
            (
                *lobby_and_move(folder / "many", folder / f"{which}{at}"),
                *lobby_and_move(folder / "none", folder / f"{which}{-at}"),
            )
            for at in range(1, 4)
        ]
        lobby, move, bare_lobby, bare_move = map(median, zip(*runs, strict=True))
        row(f"the lobby with 1,000 games {which}, v none", lobby, bare_lobby, "ms")
        row("  a move, median", move, bare_move, "ms")
        ms_until('"games"', REPOSITORY, folder / "many", "record", "--json")
