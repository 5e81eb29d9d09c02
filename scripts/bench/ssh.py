"""What five SSH guests cost a full-screen host, with the real OpenSSH client."""

import time
from pathlib import Path

from scripts.bench.report import percentile, row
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


def measure(folder: Path) -> None:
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
        row("five SSH guests, a key until its redraw, p99", percentile(samples, 99), 30, "ms", 1)
        row("  their host's peak memory", memory(host.child.pid, "VmHWM"), 100, "MiB", 1)
    finally:
        ssh.kill()
        host.kill()
