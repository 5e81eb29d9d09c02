"""What a blind hand costs: a host that runs all six seats, and the wait between two hands."""

import asyncio
import json
import subprocess
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

from scripts.bench.report import children_seconds, released_source, row
from scripts.history import REPOSITORY
from tests.support.programs import COMMAND, LOOPBACK, environment

GAMES = 5
SEATS = 6
WAITS = 8
PACE = "0.2"  # which is short, but still outlasts the checks of the hand before
HOST = ["host", *LOOPBACK, "--no-seat", "--players", "6", "--rule", "first-out"]
BOTS = ["--blind", "--bots", "6", "--level", "easy"]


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


async def start(source: Path, folder: Path, *arguments: str) -> asyncio.subprocess.Process:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    env = environment(mkdtemp(dir=folder))
    return await asyncio.create_subprocess_exec(
        *COMMAND, *arguments, "--json", cwd=source, env=env, **pipes
    )


class Timeline:
    """When things happened in one game, by hand."""

    def __init__(self) -> None:
        self.last_card: dict[int, float] = {}
        self.dealt: dict[int, list[float]] = defaultdict(list)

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
        await program.wait()


async def between_hands(source: Path, folder: Path, deal: str) -> list[float]:
    """For each hand of seven processes, the ms from the last card until all have their next."""
    host = await start(source, folder, *HOST, deal, "--pace", PACE)
    address = f"127.0.0.1:{json.loads(await host.stdout.readline())['port']}"
    guests = [
        await start(source, folder, "join", address, "--name", f"P{at}") for at in range(SEATS)
    ]
    timeline = Timeline()
    await asyncio.gather(host.stdout.read(), host.wait(), *map(timeline.play, guests))
    later_hands = list(timeline.dealt)[1:]
    return [1000 * (max(timeline.dealt[one]) - timeline.last_card[one - 1]) for one in later_hands]


def measure(folder: Path) -> None:
    sources = [REPOSITORY, released_source(folder)]
    row("a six-bot host's CPU for a hand, v release 3", *processor_ms_a_hand(sources, folder), "ms")
    waits = {(source, deal): [] for deal in ("--blind", "--open") for source in sources}
    while min(map(len, waits.values())) < WAITS:
        for (source, deal), samples in waits.items():
            samples += asyncio.run(between_hands(source, folder, deal))
    added = [median(waits[one, "--blind"]) - median(waits[one, "--open"]) for one in sources]
    row("what a blind deal adds to the pause, v release 3", *added, "ms")
