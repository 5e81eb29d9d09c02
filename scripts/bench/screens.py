"""What a full-screen host costs: memory, idle time, a redraw, a crowd, and leaving."""

import os
import socket
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

from fichead_net.net import tls
from scripts.bench.tables import memory
from tests.programs import LOOPBACK, Screen, play_out


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(folder: Path) -> dict[str, float]:
    host = Screen(folder / "screen", "host", *LOOPBACK, "--bots", 5, "--level", "expert")
    port, pid, found = int(host.shows(r"127.0.0.1:(\d+)")[1]), host.child.pid, {}
    host.shows("6 of 6")
    host.press("enter").shows("Your (turn|lead)")
    guest = Screen(folder / "guest", "join", f"127.0.0.1:{port}", "--watch")
    guest.shows("Watching")
    time.sleep(1)
    before = cpu_seconds(guest.child.pid)
    time.sleep(20)
    found["an idle client, % of a core"] = (cpu_seconds(guest.child.pid) - before) * 5
    guest.kill()
    redraws = []
    for _ in range(30):
        host.read(0.05)
        start = time.perf_counter()
        host.press("right").child.read_nonblocking(1, 5)
        redraws.append(1000 * (time.perf_counter() - start))
    found["a keypress until its redraw, median ms"] = median(redraws)
    host.resize(80, 25)  # a whole redraw, since the timing took bytes from the emulator
    host.shows("Your (turn|lead)")
    play_out([host], patience=600)
    found["full-screen host with five experts, peak MiB"] = memory(pid, "VmHWM")
    with ExitStack() as crowd:
        for number in range(200):
            with suppress(OSError):
                sock = crowd.enter_context(socket.create_connection(("127.0.0.1", port), 5))
                if number % 2:
                    sock = crowd.enter_context(tls.client_context().wrap_socket(sock))
                    sock.sendall(b"\0\0\x0f\xff" + os.urandom(4000 + 60_000 * (number % 4 == 1)))
        found["the same after 200 idle or babbling connections"] = memory(pid, "VmHWM")
        start = time.perf_counter()
        host.press("ctrl-c").child.wait()
        found["its exit with those still connected, ms"] = 1000 * (time.perf_counter() - start)
    return found
