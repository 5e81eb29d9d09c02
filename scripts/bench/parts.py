"""The parts of the benchmark, run in turn. Files go under build/, which should be a real disk."""

import compileall
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.bench import blind, experts, moves, party, phones, record, saved, screens, ssh
from scripts.bench.report import BUILD
from scripts.history import PACKAGE, REPOSITORY

# Each with the programs that it needs.
PARTS = {
    "moves": (moves.measure, ["git", "npm"]),
    "growth": (moves.measure_growth, ["npm"]),
    "blind": (blind.measure, ["git"]),
    "saved": (saved.measure_record_and_practice, ["git"]),
    "audit": (saved.measure_audit, []),
    "party": (party.measure_start, ["git"]),
    "tap": (party.measure_tap, ["git", "chromium"]),
    "page": (party.measure_page, ["git"]),
    "league": (party.measure_league, []),
    "phones": (phones.measure_memory, []),
    "keys": (screens.measure_keys, ["git"]),
    "crowd": (screens.measure_crowd, []),
    "experts": (experts.measure, ["unshare", "ip"]),
    "ssh": (ssh.measure, ["ssh"]),
    "record": (record.measure, []),
}


def main(chosen: list[str]) -> None:
    if sys.platform != "linux":
        sys.exit("The benchmark reads /proc, so it runs only on Linux.")
    if not set(chosen) <= set(PARTS):
        sys.exit(f"Name no part, to run them all, or any of: {', '.join(PARTS)}.")
    compileall.compile_dir(REPOSITORY / PACKAGE, quiet=1)  # as installing does
    BUILD.mkdir(parents=True, exist_ok=True)
    for name in chosen or PARTS:
        measure, needs = PARTS[name]
        print(f"\n{name:<56}{'ours':>8} {'baseline':>8}      ratio", flush=True)
        if missing := [program for program in needs if not shutil.which(program)]:
            print(f"Not measured. Install {' and '.join(missing)}, and run this part again.")
            continue
        with TemporaryDirectory(dir=BUILD) as folder:
            measure(Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
