"""A real host's experts, for a whole game: the longest that one thinks, and the most memory.

Each host announces its table as at home, since that takes memory too. So it runs in a network
namespace of its own, which no packet can leave. That takes `unshare` and iproute2, but not root.
"""

import re
import sys
from pathlib import Path
from subprocess import run
from tempfile import mkdtemp

from msgspec import Struct

from scripts.bench.report import row
from scripts.bench.tables import memory
from tests.support.programs import Screen, play_out

MOST_MIB = 60
PATIENCE = 900  # seconds for a game
SET_UP_A_NETWORK = """set -e
ip link add name eth0 type veth peer name eth1
ip address add 192.168.22.1/24 dev eth0
for adapter in lo eth0 eth1; do ip link set $adapter up; done
exec "$@"
"""
ON_ITS_OWN_NETWORK = ["unshare", "--map-root-user", "--net", "sh", "-c", SET_UP_A_NETWORK, "sh"]
THOUGHT = re.compile(r"A bot thought for ([\d.]+) ms, ([\d.]+) of them on a processor")


class Costs(Struct, frozen=True):
    """Of one game."""

    peak_mib: float
    longest_ms: float  # from a bot being shown its turn until it has chosen
    longest_work_ms: float  # the same, less any time that it waited for a processor


def play_on_screen(host: Screen) -> None:
    host.shows("6 of 6")
    host.press("enter")
    play_out([host], PATIENCE)


def play_in_plain_mode(host: Screen) -> None:
    """Keep every card and play low, as `play_out` does on a screen."""
    host.shows("/start")
    host.press("/start", "enter")
    while True:
        host.child.expect("Your turn: swap|Your turn: [^s]|Your lead|The game is saved", PATIENCE)
        if host.child.after == b"The game is saved":
            return
        host.press("keep" if host.child.after.endswith(b"swap") else "low", "enter")


def a_game(folder: Path, think_ms: int, *, plain: bool) -> Costs:
    table = ["--name", "Ann", "--bots", 5, "--level", "expert", "--think", think_ms, "--pace", 0]
    mode = ["--plain"] if plain else []
    env = {"FICHEAD_DEBUG": "1", "FICHEAD_DISCOVERY": "on"}
    host = Screen(mkdtemp(dir=folder), "host", *table, *mode, prefix=ON_ITS_OWN_NETWORK, env=env)
    try:
        if plain:
            play_in_plain_mode(host)
        else:
            play_on_screen(host)
        peak_mib = memory(host.child.pid, "VmHWM")
    finally:
        host.kill()
    thoughts = THOUGHT.findall((host.home / "fichead.log").read_text(encoding="utf-8"))
    return Costs(
        peak_mib,
        longest_ms=max(float(took) for took, _ in thoughts),
        longest_work_ms=max(float(worked) for _, worked in thoughts),
    )


def measure(folder: Path) -> None:
    if run([*ON_ITS_OWN_NETWORK, "true"], check=False).returncode:
        print("The experts were not measured: no network namespace could be made.", file=sys.stderr)
        return
    for think_ms in (300, 50):
        for mode in ("full screen", "plain"):
            costs = a_game(folder, think_ms, plain=mode == "plain")
            what = f"five experts, {mode}, --think {think_ms}, peak"
            row(what, costs.peak_mib, MOST_MIB, "MiB", 1)
            row("  their longest move, v --think", costs.longest_ms, think_ms, "ms", 1)
            row("  the same, in processor time", costs.longest_work_ms, think_ms, "ms", 1)
