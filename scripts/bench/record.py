"""`fichead record` over 1,000 games: the first look, and later ones. It can be run alone.

    .venv/bin/python -m scripts.bench.record

The games take a minute to make, so they are kept under build/.
"""

import json
import os
import resource
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median

from fichead_net.career.results import CACHE
from tests.support.saved_games import QuickTable, save

HOME = Path(__file__).resolve().parents[2] / "build" / "bench" / "record"
GAMES = 1000
LATER_LOOKS = 5
RIVALS = ["Iain", "Seònaid", "Dòmhnall", "Peigi", "*Calum", "*Eilidh"]


def make_games() -> None:
    """Whole games of two to four players with the open deal, three a day."""
    for number in range(len(list(HOME.glob("games/*"))), GAMES):
        rng = Random(number)
        table = QuickTable(["Mòrag", *rng.sample(RIVALS, rng.randint(1, 3))], number, rules=())
        began = datetime(2026, 1, 1, 12) + number * timedelta(hours=8)
        save(HOME, table.file_name(f"{began:%Y-%m-%d-%H%M}"), table.finish())


def children_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def look() -> tuple[float, float, int]:
    """A whole run of the program: its seconds, its CPU seconds, and its lines of progress."""
    command = [sys.executable, "-m", "fichead_net", "record", "--json"]
    environment = {**os.environ, "FICHEAD_HOME": str(HOME)}
    used = children_seconds()
    start = time.perf_counter()
    result = subprocess.run(command, env=environment, check=True, capture_output=True)
    seconds = time.perf_counter() - start
    assert json.loads(result.stdout)["games"] == GAMES
    return seconds, children_seconds() - used, len(result.stderr.splitlines())


def measure() -> dict[str, float]:
    make_games()
    (HOME / CACHE).unlink(missing_ok=True)
    first, first_cpu, lines = look()
    later = [look() for _ in range(LATER_LOOKS)]
    return {
        "the record of 1,000 games, first look, s": first,
        "  of CPU, s": first_cpu,
        "  lines of progress": lines,
        "later looks, median, ms (at most 1,000)": 1000 * median(one[0] for one in later),
        "  of CPU, ms": 1000 * median(one[1] for one in later),
    }


def main() -> None:
    for what, figure in measure().items():
        print(f"{what:<50}{figure:8.1f}", flush=True)


if __name__ == "__main__":
    main()
