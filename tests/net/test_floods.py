"""A real client, at a mock table that never stops talking."""

import signal
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pexpect
import pytest

from fichead_net.net import tls
from fichead_net.transcript.codec import encode
from fichead_net.wire import messages as wire
from fichead_net.wire.frames import frame
from tests.support.marks import slow
from tests.support.programs import PATIENCE, Program, Screen

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads memory from /proc")

GAME = bytes(32)
BURST = 200 * frame(encode(wire.Notice("and another thing " * 10)))
BURSTS = 200  # to begin with, and as many again to see whether memory grows
MOST_GROWTH_MIB = 4  # keeping those further notices would take 9
FRONTS = {"json": (Program, []), "plain": (Screen, ["--plain"]), "screen": (Screen, [])}


class EndlessTable:
    """Lets one guest in, and sends notices for as long as they are read."""

    def __init__(self, folder, welcome):
        self._context = tls.server_context(tls.new_certificate()[0], folder)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._welcome = welcome
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.sent = 0
        self.thread = threading.Thread(target=self._serve, daemon=True)
        self.thread.start()

    def _serve(self):
        self._listener.settimeout(PATIENCE)
        with self._listener, suppress(OSError):
            plain, _ = self._listener.accept()
            with self._context.wrap_socket(plain, server_side=True) as guest:
                for answer in (wire.Greeting(wire.VERSION, bytes(32)), self._welcome):
                    guest.recv(4096)
                    guest.sendall(frame(encode(answer)))
                while self.sent < 100 * BURSTS:
                    guest.sendall(BURST)
                    self.sent += 1


def peak_mib(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM"))


def join(start, table, front):
    kind, flags = FRONTS[front]
    return start("guest", "join", table.address, "--name", "Bob", *flags, kind=kind)


@pytest.mark.parametrize("front", ["json", slow("plain"), slow("screen")])
def test_a_flood_while_catching_up_ends_the_visit_with_a_reason(start, tmp_path, front):
    guest = join(start, EndlessTable(tmp_path, wire.Welcome("Bob", GAME, 9, GAME)), front)
    assert guest.end() == 3
    told = guest.events[-1]["reason"] if front == "json" else guest.text
    assert "broke the protocol" in told


@pytest.mark.slow
@pytest.mark.parametrize("front", ["plain", "screen"])
def test_a_flood_in_the_lobby_takes_no_more_memory_and_a_signal_is_obeyed(start, tmp_path, front):
    table = EndlessTable(tmp_path, wire.Welcome("Bob", None, 0, None))
    guest = join(start, table, front)

    def peak_after(bursts):
        while table.sent < bursts:
            assert table.thread.is_alive()
            with suppress(pexpect.TIMEOUT):
                guest.child.read_nonblocking(2**20, 0.05)  # too much for the emulator
        return peak_mib(guest.child.pid)

    at_first = peak_after(BURSTS)
    assert peak_after(2 * BURSTS) - at_first < MOST_GROWTH_MIB
    guest.child.kill(signal.SIGTERM)
    guest.child.expect(pexpect.EOF, PATIENCE, searchwindowsize=10)
    guest.child.close()
    assert guest.child.exitstatus == 0
