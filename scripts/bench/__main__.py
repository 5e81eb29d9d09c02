"""Fichead beside its peers, in one run on one machine.

    .venv/bin/python -m scripts.bench

It needs Linux, the test packages (run scripts/test once), ssh, and Node.js for boardgame.io, which
it installs under build/. Files are synced under build/ too, so that should be on a real disk.
"""

import asyncio
import compileall
import json
import os
import shutil
import subprocess
import sys
from math import ceil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from scripts.bench import experts, floor, in_process, record, screens, ssh, waits
from scripts.bench.report import row
from scripts.bench.tables import evening, memory, start_ms

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build" / "bench"
ROUNDS = 10  # in which all take turns, so that a slow spell hits all alike
MOVES = 300  # in a round. So 30 moves or more lie beyond a 99th percentile
GAP = 0.02  # seconds between paced moves


def p99(samples: list[float]) -> float:
    return sorted(samples)[ceil(0.99 * len(samples)) - 1]


def boardgameio(moves: int, gap: float, players: int = 4) -> dict:
    command = ["node", "boardgameio.js", str(moves), str(1000 * gap), str(players)]
    return json.loads(subprocess.run(command, cwd=BUILD, check=True, capture_output=True).stdout)


async def our_moves(folder: Path, gap: float, watchers: int = 0) -> list[float]:
    async with evening(folder, 4, watchers) as table:
        samples: list[float] = []
        while len(samples) < MOVES:
            samples += await table.game(gap)
        return samples


async def compare_moves(folder: Path) -> None:
    ours, bare, ours_apart, bare_apart, theirs_apart, starts, their_starts = ([] for _ in range(7))
    for _ in range(ROUNDS):
        bare += await floor.moves(folder, MOVES, 0)
        ours += await our_moves(folder, 0)
        theirs = boardgameio(MOVES, GAP)
        theirs_apart += theirs["samples"]
        their_starts.append(theirs["start_ms"])
        ours_apart += await our_moves(folder, GAP)
        bare_apart += await floor.moves(folder, MOVES, GAP)
        starts.append(start_ms(folder))
    row("a move, median, v the floor", median(ours), median(bare), "ms", 1.5)
    row("20 ms apart, median, v the floor", median(ours_apart), median(bare_apart), "ms", 1.5)
    row("20 ms apart, median, v boardgame.io", median(ours_apart), median(theirs_apart), "ms", 1)
    row("20 ms apart, 99th percentile, v boardgame.io", p99(ours_apart), p99(theirs_apart), "ms", 1)
    row("host start, v boardgame.io", median(starts), median(their_starts), "ms", 0.8)


async def compare_growth(folder: Path) -> None:
    async with evening(folder, 6) as table:
        moves, after = len(await table.game()), [memory(table.host.pid)]
        for _ in range(19):
            await table.game()
            after.append(memory(table.host.pid))
    theirs = boardgameio(moves, 0, 6)["rss_mib"]
    row("memory after a six-seat game, v boardgame.io", after[0], theirs, "MiB", 0.6)
    row("the same, v 50 MiB", after[0], 50, "MiB", 1)
    row("memory after 20 games, v after 2", after[19], after[1], "MiB", 1.05)
    few, many = [median(await our_moves(folder, 0, watchers)) for watchers in (4, 40)]
    row("a move with 40 spectators, v with 4", many, few, "ms", 10)


def main() -> None:
    os.environ["FICHEAD_DISCOVERY"] = "off"
    compileall.compile_dir(HERE.parent.parent / "fichead_net", quiet=1)  # as installing does
    BUILD.mkdir(parents=True, exist_ok=True)
    for name in ("package.json", "boardgameio.js"):
        shutil.copy(HERE / name, BUILD)
    if not (BUILD / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent"], cwd=BUILD, check=True, stdout=sys.stderr)
    print(f"{'':<50}{'ours':>8} {'peer':>8}      ratio")
    with TemporaryDirectory(dir=BUILD) as name:
        asyncio.run(compare_moves(Path(name)))
        asyncio.run(compare_growth(Path(name)))
        row("auditing a game, v its signatures", *in_process.audit(), "ms", 2)
        deal, close = in_process.blind()
        row("blind shuffle and deal, v its group operations", *deal, "ms", 2)
        row("blind close, v its group operations", *close, "ms", 2)
        experts.compare(Path(name))
        for measure in (in_process.parts_of_a_move, screens.measure, ssh.measure):
            for what, figure in measure(Path(name)).items():
                print(f"{what:<50}{figure:8.1f}", flush=True)
    waits.main()
    record.main()


if __name__ == "__main__":
    main()
