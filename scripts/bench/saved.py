"""The waits for saved games: the record, practice, and the audit of an evening."""

import subprocess
import time
from pathlib import Path
from statistics import mean, median

from fichead_net.progress import Progress
from fichead_net.store.games import audit_each
from fichead_net.store.home import past_games
from scripts.bench.in_process import cryptography_of, timed
from scripts.bench.report import released_source, row
from scripts.history import REPOSITORY
from tests.support.programs import COMMAND, LOOPBACK, Program, environment

GAMES = 30
ROUNDS = 5  # of practice, which draws its positions at random
EVENING = 10


def play(source: Path, home: Path, games: int, *options: object) -> None:
    """Host an evening of blind games against bots, and play in it with little thought."""
    options = (*LOOPBACK, "--blind", "--name", "Ann", "--level", "easy", "--stay", *options)
    host = Program(home, "host", *options, cwd=source)
    for game in range(1, games + 1):
        host.next("game_over")
        host.send("/rematch" if game < games else "/quit")
    host.end()


def ms_until(said: str, source: Path, home: Path, *arguments: object) -> float:
    """From starting the program until it has printed this."""
    start = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    command = [*COMMAND, *map(str, arguments)]
    env = environment(home)
    with subprocess.Popen(command, cwd=source, env=env, text=True, **pipes) as program:
        assert any(said in line for line in program.stdout)
        took = time.perf_counter() - start
        program.kill()
    return 1000 * took


def measure_record_and_practice(folder: Path) -> None:
    sides = [(REPOSITORY, folder / "ours"), (released_source(folder), folder / "theirs")]
    for side in sides:
        play(*side, GAMES, "--bots", 2, "--players", 3)
    firsts = [ms_until(f'"games": {GAMES}', *side, "record", "--json") for side in sides]
    row(f"the first record of {GAMES} blind games, v release 3", *firsts, "ms")
    waits = [
        [ms_until("Practice 1", *side, "practice", "--plain") for side in sides]
        for _ in range(ROUNDS)
    ]
    ours, theirs = map(mean, zip(*waits, strict=True))
    row("practice's first position, mean, v the same", ours, theirs, "ms")


def measure_audit(folder: Path) -> None:
    home = folder / "evening"
    play(REPOSITORY, home, EVENING, "--bots", 5, "--players", 6)
    games = past_games(home)
    bare = cryptography_of(lambda: audit_each(games, Progress()))
    runs = [
        (ms_until("Verdict: fair", REPOSITORY, home, "audit", "--evening"), timed(bare))
        for _ in range(3)
    ]
    ours, operations = map(median, zip(*runs, strict=True))
    row(f"auditing {EVENING} blind six-seat games, v their operations", ours, operations, "ms", 1.3)
    each = [ms_until("Verdict", REPOSITORY, home, "audit", game) for game in games]
    row("  v one of them, mean", ours, mean(each), "ms", 10)
