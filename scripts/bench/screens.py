"""What a full-screen host costs: memory, idle time, a redraw, a crowd, and leaving."""

import os
import socket
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

import pexpect

from fichead_net.net import tls
from scripts.bench.report import figure, percentile, released_source, row
from scripts.bench.tables import memory
from scripts.history import REPOSITORY
from tests.support.programs import LOOPBACK, Screen, play_out

LARGE = (200, 50)
ROUNDS = 10  # in which the two take turns
PRESSES = 120  # in a round
KEYS = ["right", " ", "right", "right", " ", "left", "up", "down"]  # each changes the screen
BETWEEN_KEYS = 0.033  # seconds, as when a key is held down
END_OF_A_REDRAW = b"\x1b[?25h"  # the cursor is shown again
IDLE_FOR = 20  # seconds


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def idle(screen: Screen) -> float:
    """The share of a core that it takes, in per cent."""
    screen.read(1.5)
    before = cpu_seconds(screen.child.pid)
    end = time.monotonic() + IDLE_FOR
    while time.monotonic() < end:
        screen.read(0.5)
    return 100 * (cpu_seconds(screen.child.pid) - before) / IDLE_FOR


def redraws(screen: Screen) -> list[float]:
    """Milliseconds from each key until the last byte of its redraw."""
    samples = []
    for number in range(PRESSES):
        time.sleep(BETWEEN_KEYS)
        with suppress(pexpect.TIMEOUT):  # or a stray redraw would be taken for the next key's
            while screen.child.read_nonblocking(65536, 0):
                pass
        start = time.perf_counter()
        screen.press(KEYS[number % len(KEYS)])
        drawn = b""
        while not drawn.endswith(END_OF_A_REDRAW):
            drawn += screen.child.read_nonblocking(65536, 5)
        samples.append(1000 * (time.perf_counter() - start))
    return samples


def six_at_a_large_table(
    folder: Path, *options: object, source: Path = REPOSITORY
) -> tuple[Screen, int]:
    """The host's screen, on its turn in a trick, and the table's port."""
    host = Screen(
        folder, "host", *LOOPBACK, "--name", "Ann", "--bots", 5, *options, size=LARGE, cwd=source
    )
    port = int(host.shows(r"127.0.0.1:(\d+)")[1])
    host.shows("6 of 6")
    if host.press("enter").shows("Your (turn: swap|turn|lead)")[1] == "turn: swap":
        host.press("keep", "enter").shows("Your (turn: (play|you)|lead)")
    return host, port


def measure_keys(folder: Path) -> None:
    for clock, options in (("", ()), (" with a clock", ("--turn-time", 600))):
        host, port = six_at_a_large_table(folder / f"large{len(options)}", *options)
        guest = Screen(
            folder / "guest", "join", f"127.0.0.1:{port}", "--watch", "--name", "Bo", size=LARGE
        )
        guest.shows("Watching")
        figure(f"an idle client at 200x50{clock}", idle(guest), "% of a core")
        guest.kill()
        host.kill()
    sources = enumerate([REPOSITORY, released_source(folder)])
    hosts = [six_at_a_large_table(folder / str(at), source=source)[0] for at, source in sources]
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours += redraws(hosts[0])
        theirs += redraws(hosts[1])
    for host in hosts:
        host.kill()
    row("a key until its redraw, median, v release 3", median(ours), median(theirs), "ms", 1.1)
    row("  p99", percentile(ours, 99), percentile(theirs, 99), "ms")


def measure_crowd(folder: Path) -> None:
    host = Screen(
        folder / "screen", "host", *LOOPBACK, "--name", "Ann", "--bots", 5, "--level", "expert"
    )
    port = int(host.shows(r"127.0.0.1:(\d+)")[1])
    pid = host.child.pid
    host.shows("6 of 6")
    host.press("enter").shows("Your (turn|lead)")
    play_out([host], patience=600)
    figure("a full-screen host with five experts, peak", memory(pid, "VmHWM"), "MiB")
    with ExitStack() as crowd:
        for number in range(200):
            with suppress(OSError):
                sock = crowd.enter_context(socket.create_connection(("127.0.0.1", port), 5))
                if number % 2:
                    sock = crowd.enter_context(tls.client_context().wrap_socket(sock))
                    sock.sendall(b"\0\0\x0f\xff" + os.urandom(4000 + 60_000 * (number % 4 == 1)))
        figure("  after 200 idle or babbling connections", memory(pid, "VmHWM"), "MiB")
        start = time.perf_counter()
        host.press("ctrl-c").child.wait()
        figure("  its exit with those still connected", 1000 * (time.perf_counter() - start), "ms")
