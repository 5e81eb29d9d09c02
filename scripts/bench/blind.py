"""What a blind hand costs: a host that runs all six seats, and the wait between two hands."""

import asyncio
import json
import subprocess
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

from fichead_net.store.games import audit_files
from scripts.bench.bare_deal import SEATS, in_a_row, in_seven_programs, six_seats
from scripts.bench.report import children_seconds, pinned_source, row
from scripts.history import REPOSITORY
from tests.support.programs import COMMAND, LOOPBACK, environment

GAMES = 5
WAITS = 20
HOST = ["host", *LOOPBACK, "--blind", "--no-seat", "--players", "6", "--rule", "first-out"]
BOTS = ["--bots", "6", "--level", "easy"]


def bots_game(source: Path, home: str, *options: str) -> int:
    """Have a host play a game by itself. Gives the number of hands."""
    command = [*COMMAND, *options, *BOTS, "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=source, env=environment(home), **pipes) as host:
        return host.stdout.read().count(b'"verified"')


def processor_ms_a_hand(sources: list[Path], folder: Path) -> list[float]:
    """For each source, over games in which all six play every hand. It includes each start."""
    seconds = dict.fromkeys(sources, 0.0)
    hands = dict.fromkeys(sources, 0)
    for source in sources * GAMES:
        before = children_seconds()
        hands[source] += bots_game(source, mkdtemp(dir=folder), *HOST)
        seconds[source] += children_seconds() - before
    return [1000 * seconds[source] / hands[source] for source in sources]


async def start(folder: Path, *arguments: str) -> asyncio.subprocess.Process:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    env = environment(mkdtemp(dir=folder))
    return await asyncio.create_subprocess_exec(*COMMAND, *arguments, "--json", env=env, **pipes)


class Timeline:
    """When things happened in one game, by hand."""

    def __init__(self) -> None:
        self.last_card: dict[int, float] = {}
        self.dealt: dict[int, list[float]] = defaultdict(list)
        self.transcript = ""

    async def play(self, program: asyncio.subprocess.Process) -> None:
        hand = 0
        async for line in program.stdout:
            event = json.loads(line)
            match event["event"]:
                case "dealt":
                    hand = event["hand"]
                    self.dealt[hand].append(time.perf_counter())
                case "turn":
                    self.last_card[hand] = time.perf_counter()
                    program.stdin.write(b"low\n" if event["phase"] == "play" else b"keep\n")
                case "game_over":
                    self.transcript = event["transcript"]
        await program.wait()


async def between_hands(folder: Path) -> list[tuple[float, int, int]]:
    """For each new hand in a game of seven processes: the ms waited, and the two packs' sizes."""
    host = await start(folder, *HOST)
    address = f"127.0.0.1:{json.loads(await host.stdout.readline())['port']}"
    guests = [await start(folder, "join", address, "--name", f"P{seat}") for seat in range(SEATS)]
    timeline = Timeline()
    await asyncio.gather(host.stdout.read(), host.wait(), *map(timeline.play, guests))
    closed = audit_files([Path(timeline.transcript)]).board.closed
    packs = {one.number: len(one.layout.game.pack) for one in closed}
    found = []
    for hand in list(packs)[1:]:
        wait = 1000 * (max(timeline.dealt[hand]) - timeline.last_card[hand - 1])
        found.append((wait, packs[hand - 1], packs[hand]))
    return found


def measure(folder: Path) -> None:
    ours, pinned = processor_ms_a_hand([REPOSITORY, pinned_source(folder)], folder)
    row("a six-bot host's CPU for a hand, v the pinned commit", ours, pinned, "ms", 0.4)
    samples = []
    with six_seats() as seats:
        while len(samples) < WAITS:
            for wait, *packs in asyncio.run(between_hands(folder)):
                samples.append((wait, in_a_row(*packs), in_seven_programs(seats, *packs)))
    wait, serial, bare = map(median, zip(*samples, strict=True))
    row("last card to next cards, v its operations in a row", wait, serial, "ms", 1.5)
    row("  seven programs that do only those operations, likewise", bare, serial, "ms")
    row("  ours, v those seven", wait, bare, "ms")
