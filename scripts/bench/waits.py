"""A blind hand's cost to a host that runs all six seats. It can be run alone.

.venv/bin/python -m scripts.bench.waits
"""

import io
import os
import resource
import subprocess
import sys
import zipfile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from scripts.bench.report import row
from scripts.bench.tables import LOOPBACK
from scripts.history import REPOSITORY, archive

BASELINE = "3f9f9aef09f6b35ba7d70a0c869231b1d4889687"  # in which no seat shared any work
GAMES = 3
SIX_BOTS = ["--no-seat", "--bots", "6", "--level", "easy", "--players", "6", "--pace", "0"]


def ms_for_a_blind_hand(source: Path, folder: str) -> float:
    """The host's CPU time for one game, its start included, over the hands that were played."""
    command = [
        sys.executable,
        "-m",
        "fichead_net",
        "host",
        *LOOPBACK,
        *SIX_BOTS,
        "--blind",
        "--json",
    ]
    env = {**os.environ, "FICHEAD_HOME": mkdtemp(dir=folder), "FICHEAD_DISCOVERY": "off"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with subprocess.Popen(
        command, cwd=source, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as host:
        hands = host.stdout.read().count(b'"verified"')
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / hands


def main() -> None:
    with TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive(BASELINE))).extractall(folder)
        sources = [REPOSITORY, Path(folder)]
        pairs = [[ms_for_a_blind_hand(source, folder) for source in sources] for _ in range(GAMES)]
    ours, before = map(median, zip(*pairs, strict=True))
    row("a host's CPU for a six-bot blind hand, v unshared", ours, before, "ms", 0.4)


if __name__ == "__main__":
    main()
