"""What five SSH guests cost a full-screen host, with the real OpenSSH client.

It is part of the benchmark, and also runs alone: .venv/bin/python -m scripts.bench.ssh
"""

import os
import time
from math import ceil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from scripts.bench.tables import memory
from tests.support.openssh import OpenSsh
from tests.support.programs import LOOPBACK, Screen, play_out

GUESTS = ["Bob", "Col", "Dot", "Eve", "Flo"]
ROUNDS = 100  # in each, every guest presses one key
GAP = 0.02  # seconds between keys, so that each guest types ten a second
LETTER = "ж"  # nothing else on the screen is drawn with it


def until_redrawn(guest: Screen) -> float:
    """In ms, from typing a letter into the chat line until it comes back."""
    start = time.perf_counter()
    guest.press(LETTER)
    drawn = b""
    while LETTER.encode() not in drawn:
        drawn += guest.child.read_nonblocking(65536, 5)
    took = time.perf_counter() - start
    guest.feed(drawn)
    return 1000 * took


def measure(folder: Path) -> dict[str, float]:
    options = ["--name", "Ann", "--ssh", "--ssh-port", 0, "--players", 6]
    host = Screen(folder / "ssh-host", "host", *LOOPBACK, *options)
    ssh = OpenSsh(folder / "ssh-guests", host.shows(r"ssh -p (\d+)")[1])
    try:
        guests = [ssh.seated(name) for name in GUESTS]
        for guest in guests:
            guest.shows("hand 1")
            guest.press("tab").shows("say:")
        samples = []
        for number in range(1, ROUNDS + 1):
            for guest in guests:
                time.sleep(GAP)
                samples.append(until_redrawn(guest))
            if number % 50 == 0:  # before the line scrolls, which would draw the letter again
                for guest in guests:
                    guest.press("\x15").read(0.1)
        for guest in guests:
            guest.press("tab").read(0.1)
        play_out([host, *guests], patience=900)
        return {
            "five SSH guests: a keypress's redraw, median ms": median(samples),
            "the same, 99th percentile (at most 30)": sorted(samples)[
                ceil(0.99 * len(samples)) - 1
            ],
            "their host after a game, peak MiB (under 100)": memory(host.child.pid, "VmHWM"),
        }
    finally:
        ssh.kill()
        host.kill()


if __name__ == "__main__":
    os.environ["FICHEAD_DISCOVERY"] = "off"
    with TemporaryDirectory() as name:
        for what, figure in measure(Path(name)).items():
            print(f"{what:<50}{figure:8.1f}")
