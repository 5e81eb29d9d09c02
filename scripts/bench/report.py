"""What the parts share: where files go, the release that some are compared with, and the rows."""

import compileall
import resource
import zipfile
from io import BytesIO
from math import ceil
from pathlib import Path

from scripts.history import PACKAGE, REPOSITORY, archive

BUILD = REPOSITORY / "build" / "bench"
RELEASE_3 = "f82fc79f66224e0eb78d70d68a76b7115d5e7e0d"


def released_source(folder: Path) -> Path:
    """Release 3's code. Python runs it in place of today's when started in that folder."""
    source = folder / "released"
    zipfile.ZipFile(BytesIO(archive(RELEASE_3, "scripts"))).extractall(source)
    compileall.compile_dir(source / PACKAGE, quiet=1)
    return source


def children_seconds() -> float:
    """The processor time of every child process that has ended."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def percentile(samples: list[float], rank: int) -> float:
    return sorted(samples)[ceil(rank / 100 * len(samples)) - 1]


def figure(measure: str, ours: float, unit: str) -> None:
    print(f"{measure:<56}{ours:8.1f} {'':8} {unit}", flush=True)


def row(measure: str, ours: float, baseline: float, unit: str, most: float | None = None) -> None:
    """`most` is the ratio that it is held to, if any."""
    line = f"{measure:<56}{ours:8.1f} {baseline:8.1f} {unit:<4} {ours / baseline:5.2f}"
    if most:
        line += f"  at most {most:.3g}: {'met' if ours <= most * baseline else 'MISSED'}"
    print(line, flush=True)
