"""The expert of an earlier release, from this repository's history, as a rival in the arena."""

import importlib
import io
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import ModuleType

import msgspec

from fichead_net.rules.cards import Cards
from fichead_net.rules.situation import Situation

PACKAGE = "fichead_net"
REPOSITORY = Path(__file__).parent.parent

# From a situation, a source of chance, a clock in seconds and the milliseconds allowed, to a move.
Expert = Callable[[Situation, Random, Callable[[], float], int], Cards]


@cache
def expert_at(commit: str) -> Expert:
    """It runs in this process, on its own copy of the rules and by its own use of the clock."""
    with TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive(commit))).extractall(folder)
        with _importing_from(folder):
            levels = importlib.import_module(f"{PACKAGE}.bots.levels")

    def move(situation: Situation, rng: Random, clock: Callable[[], float], think_ms: int) -> Cards:
        as_it_was = msgspec.convert(msgspec.to_builtins(situation), levels.Situation)
        time_up = levels.time_limit(clock, think_ms)
        cards: Cards = levels.choose(levels.Level.EXPERT, as_it_was, rng, time_up)
        return cards

    return move


def archive(commit: str, *also: str) -> bytes:
    """A zip of the package at a commit, and of any other folders named."""
    command = ["git", "archive", "--format=zip", commit, PACKAGE, *also]
    try:
        return subprocess.run(command, cwd=REPOSITORY, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            f"Commit {commit} could not be read. That takes git, and a clone with its history: "
            "try `git fetch --unshallow`."
        )


@contextmanager
def _importing_from(folder: str) -> Iterator[None]:
    """Both copies have the same name, so today's modules stand aside while the old ones load."""
    todays = _unload()
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        sys.path.remove(folder)
        _unload()
        sys.modules.update(todays)


def _unload() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] == PACKAGE]
    return {name: sys.modules.pop(name) for name in names}
