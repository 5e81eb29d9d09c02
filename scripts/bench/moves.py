"""A move and the host's start beside their peers, and how costs grow with games and spectators."""

import asyncio
import json
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

from scripts.bench import floor, in_process
from scripts.bench.report import BUILD, percentile, released_source, row
from scripts.bench.tables import evening, memory, start_ms
from scripts.history import REPOSITORY

ROUNDS = 10  # in which all take turns, so that a slow spell hits all alike
MOVES = 300  # in a round. So 30 moves or more lie beyond a 99th percentile
GAP = 0.02  # seconds between paced moves

# Each commit's clients are driven by its own tables.py, so this runs in a process of its own.
PLAY = """
import asyncio, gc, pathlib
from scripts.bench.tables import evening

async def play():
    async with evening(pathlib.Path({folder!r}), 4, {watchers}) as table:
        gc.freeze()
        samples = []
        while len(samples) < {moves}:
            samples += await table.game({gap})
    print(samples)

asyncio.run(play())
"""


def moves(folder: Path, gap: float, watchers: int = 0, source: Path = REPOSITORY) -> list[float]:
    program = PLAY.format(folder=str(folder), watchers=watchers, moves=MOVES, gap=gap)
    return json.loads(subprocess.check_output([sys.executable, "-c", program], cwd=source))


def boardgameio(moves: int, gap: float, players: int = 4) -> dict:
    for name in ("package.json", "boardgameio.js"):
        shutil.copy(Path(__file__).parent / name, BUILD)
    if not (BUILD / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent"], cwd=BUILD, check=True, stdout=sys.stderr)
    command = ["node", "boardgameio.js", str(moves), str(1000 * gap), str(players)]
    return json.loads(subprocess.check_output(command, cwd=BUILD))


def measure(folder: Path) -> None:
    source = released_source(folder)
    ours, released, bare, ours_apart, bare_apart, theirs_apart = ([] for _ in range(6))
    starts, their_starts = [], []
    for _ in range(ROUNDS):
        bare += asyncio.run(floor.moves(folder, MOVES, 0))
        ours += moves(folder, 0)
        released += moves(folder, 0, source=source)
        theirs = boardgameio(MOVES, GAP)
        theirs_apart += theirs["samples"]
        their_starts.append(theirs["start_ms"])
        ours_apart += moves(folder, GAP)
        bare_apart += asyncio.run(floor.moves(folder, MOVES, GAP))
        starts.append(start_ms(folder))
    row("a move, median, v release 3", median(ours), median(released), "ms", 1.1)
    row("a move, median, v the floor", median(ours), median(bare), "ms")
    row("20 ms apart, median, v the floor", median(ours_apart), median(bare_apart), "ms")
    row("  v boardgame.io", median(ours_apart), median(theirs_apart), "ms")
    slowest = percentile(ours_apart, 99), percentile(theirs_apart, 99)
    row("  99th percentile, v boardgame.io", *slowest, "ms")
    row("host start, v boardgame.io", median(starts), median(their_starts), "ms")
    in_process.parts_of_a_move(folder)


async def memory_by_game(folder: Path) -> tuple[int, list[float]]:
    """The moves in a six-seat game, and the host's MiB after each of 20."""
    async with evening(folder, 6) as table:
        after = []
        for _ in range(20):
            count = len(await table.game())
            after.append(memory(table.host.pid))
    return count, after


def measure_growth(folder: Path) -> None:
    count, after = asyncio.run(memory_by_game(folder))
    theirs = boardgameio(count, 0, 6)["rss_mib"]
    row("memory after a six-seat game, v boardgame.io", after[0], theirs, "MiB", 0.6)
    row("memory after 20 games, v after 2", after[19], after[1], "MiB", 1.05)
    few, many = [median(moves(folder, 0, watchers)) for watchers in (4, 40)]
    row("a move with 40 spectators, v with 4", many, few, "ms", 10)
