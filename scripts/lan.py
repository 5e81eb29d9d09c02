"""Play across a real network: three network namespaces on a bridge, in a fourth.

    sudo .venv/bin/python scripts/lan.py            a game on three full screens, then the audit
    sudo .venv/bin/python scripts/lan.py discovery  find the table by mDNS
    sudo .venv/bin/python scripts/lan.py faults     20% packet loss, and a 30-second partition
    sudo .venv/bin/python scripts/lan.py strangers  who is let in, and where a resumed table listens

It needs Linux, root, iproute2, and nftables for the faults. Run scripts/test once first, for the
packages. No packet leaves the namespaces, which are deleted afterwards.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from fichead_net.transcript.container import ForeignFileError
from scripts.bench.tables import memory
from tests.sim.world import audit_bytes
from tests.support.programs import COMMAND, Program, Screen, play_out
from tests.support.remembering import remembering

T = TypeVar("T", Program, Screen)
NAMES = ["Mòrag", "Iain", "Sìne"]
HOST = "192.168.22.1"
# Namespaces, named after this process so that two runs cannot meet.
LAPTOPS = [f"fichead-{os.getpid()}-{laptop}" for laptop in range(len(NAMES))]
SWITCH = f"fichead-{os.getpid()}-switch"
LOSSY = "numgen random mod 100 < 20 drop"  # an nftables rule
CHANGES = 200  # each takes an audit of a blind game
PARTITION = 30  # seconds
FAR = "198.51.100.7", "b::7"  # from the ranges that are kept for examples


def ip(words: str) -> None:
    subprocess.run(["ip", *words.split()], check=True)


def inside(laptop: int) -> list[str]:
    """The words that run a command on that laptop."""
    return ["ip", "netns", "exec", LAPTOPS[laptop]]


def check(passed: object, what: str) -> None:
    print("ok  " if passed else "FAIL", what, flush=True)
    if not passed:
        sys.exit(1)


@contextmanager
def network() -> Iterator[None]:
    """Each laptop has one adapter, wired to the switch's bridge and to nothing else."""
    with ExitStack() as made:
        for space in [*LAPTOPS, SWITCH]:
            ip(f"netns add {space}")
            made.callback(ip, f"netns delete {space}")
        # With no snooping, the bridge floods multicast as a home router does, which mDNS needs.
        ip(f"-n {SWITCH} link add bridge0 up type bridge mcast_snooping 0")
        for at, space in enumerate(LAPTOPS):
            ip(f"-n {SWITCH} link add port{at} type veth peer name wlan0 netns {space}")
            ip(f"-n {SWITCH} link set port{at} master bridge0 up")
            ip(f"-n {space} address add 192.168.22.{at + 1}/24 dev wlan0")
            ip(f"-n {space} link set wlan0 up")
            ip(f"-n {space} link set lo up")
        yield


def start(
    stack: ExitStack, kind: type[T], laptop: int, *arguments: object, discovery: str = "off"
) -> T:
    """Run `fichead` on a laptop, with a data folder that lasts as long as `stack`."""
    home = stack.enter_context(tempfile.TemporaryDirectory())
    options = {"prefix": inside(laptop), "env": {"FICHEAD_DISCOVERY": discovery}}
    program = kind(home, *arguments, "--name", NAMES[laptop], **options)
    stack.callback(program.kill)
    return program


def audit(homes: list[Path]) -> bytes:
    """Check that everyone saved the same fair game, and give its bytes."""
    paths = [next((home / "games").iterdir()) for home in homes]
    copies = {path.read_bytes() for path in paths}
    check(len(copies) == 1, "the three transcripts are the same bytes")
    result = subprocess.run([*COMMAND, "audit", "--json", *paths], capture_output=True)
    report = json.loads(result.stdout)
    hands = len(report["game"]["hands"])
    fair = result.returncode == 0 and not report["findings"]
    check(fair, f"the audit calls all {hands} hands fair")
    return paths[0].read_bytes()


def game(stack: ExitStack) -> None:
    """Three people join by the address on the host's screen, and play to the end."""
    host = start(stack, Screen, 0, "host", "--pace", 0)
    address = host.shows(r"Friends join at: +(\S+)")[1]
    check(address == HOST, f"the lobby gives the address {address}")
    screens = [host, *(start(stack, Screen, laptop, "join", address) for laptop in (1, 2))]
    host.shows("3 of 6 seats")
    host.press("enter")
    play_out(screens)
    print(screens[1].text)
    data = audit([screen.home for screen in screens])

    def is_fair_if_changed(at: int) -> bool:
        changed = data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]
        try:
            return audit_bytes(changed).verdict == "fair"
        except ForeignFileError:
            return False

    with remembering():
        missed = any(map(is_fair_if_changed, random.sample(range(len(data)), CHANGES)))
    check(not missed, f"but not with any of {CHANGES} bytes changed, picked at random")


def discovery(stack: ExitStack) -> None:
    """A table is listed, joined from the list, and dropped from it when it closes."""
    # The guest also has an adapter that is down.
    ip(f"-n {LAPTOPS[1]} link add eth9 type veth peer name eth8")
    ip(f"-n {LAPTOPS[1]} address add 10.9.9.9/24 dev eth9")
    host = start(stack, Screen, 0, "host", "--password", "sesame", discovery="on")
    guest = start(stack, Screen, 1, "join", discovery="on")
    other = start(stack, Screen, 2, "join", discovery="on")
    check(guest.shows(f"Mòrag's table +5 seats free, password · {HOST}"), "the table is listed")
    guest.press("enter").shows("has a password")
    check(guest.press("sesame", "enter").shows("2 of 6 seats"), "and can be joined from the list")
    check(other.shows("4 seats free"), "the list follows the free seats")
    print(f"     the host, announcing, has used {memory(host.child.pid, 'VmHWM'):.0f} MiB")
    host.press("ctrl-c").shows("Close it")
    host.press("ctrl-c").end()
    check(other.shows("No table has been found"), "and drops a table that has closed")


def firewall(laptop: int, rule: str) -> None:
    """Make `rule` the only one on that laptop's incoming packets."""
    chain = f"chain input {{ type filter hook input priority 0; {rule}; }}"
    rules = f"flush ruleset\ntable inet trial {{ {chain}; }}"
    subprocess.run([*inside(laptop), "nft", "-f", "-"], input=rules, text=True, check=True)


def faults(stack: ExitStack) -> None:
    """A game on a lossy network outlasts the host being cut off."""
    began = time.monotonic()
    host = start(stack, Program, 0, "host", "--players", 3, "--pace", 0)
    host.next("listening")
    guests = [start(stack, Program, laptop, "join", HOST) for laptop in (1, 2)]
    host.next("started")
    for laptop in range(3):
        firewall(laptop, LOSSY)
    host.next("verified", 600)
    firewall(0, "drop")
    cut = time.monotonic()
    host.next("table", away=host.all("started")[0]["players"][1:])
    for guest in guests:
        # Pass over any earlier drop, which the packet loss caused and not the cut.
        guest._read_to = len(guest.events) - 1
        guest.next("disconnected")
    noticed = time.monotonic() - cut
    check(noticed < 10, f"both ends showed the partition within {noticed:.1f} s")
    time.sleep(PARTITION - noticed)
    firewall(0, LOSSY)
    check([one.end(1200) for one in (host, *guests)] == [0, 0, 0], "the game was finished")
    drops = sum(len(guest.all("disconnected")) for guest in guests)
    print(f"     in {time.monotonic() - began:.0f} s, with {drops} reconnections")
    audit([one.home for one in (host, *guests)])


def strangers(stack: ExitStack) -> None:
    """Laptop 1 shares the host's public networks, and laptop 2 is on others."""
    for laptop, ipv4, ipv6 in [(0, "203.0.113.1", "a::1"), (1, "203.0.113.2", "a::2"), (2, *FAR)]:
        ip(f"-n {LAPTOPS[laptop]} address add {ipv4}/24 dev wlan0")
        ip(f"-n {LAPTOPS[laptop]} address add 2001:db8:{ipv6}/64 dev wlan0 nodad")
    ip(f"-n {LAPTOPS[0]} route add 198.51.100.0/24 dev wlan0")
    ip(f"-n {LAPTOPS[0]} route add 2001:db8:b::/64 dev wlan0")
    ip(f"-n {LAPTOPS[2]} route add 203.0.113.0/24 dev wlan0 src {FAR[0]}")
    ip(f"-n {LAPTOPS[2]} route add 2001:db8:a::/64 dev wlan0")

    def gets_in(laptop: int, address: str, *password: str) -> bool:
        guest = start(stack, Program, laptop, "join", address, "--watch", *password)
        guest.send("/quit")
        guest.end()
        return bool(guest.all("seated"))

    host = start(stack, Program, 0, "host", "--ssh")
    host.next("seated")
    for address in ("203.0.113.1", "2001:db8:a::1"):
        check(gets_in(1, address), f"with no password, a neighbour gets in at {address}")
        check(not gets_in(2, address), "and a stranger does not")
        check("let them in" in _notices(host), "and the host is told why")
        check("own network" in _ssh_says(2, address), "nor does the stranger get in by SSH")
        check("Your code" in _ssh_says(1, address), "as the neighbour does")
    host.kill()
    host = start(stack, Program, 0, "host", "--password", "sesame")
    host.next("seated")
    check(gets_in(2, "203.0.113.1", "--password", "sesame"), "with a password, the stranger does")
    host.kill()
    _resuming(stack)


def _resuming(stack: ExitStack) -> None:
    host = start(stack, Program, 0, "host", "--bind", HOST)
    host.next("seated")
    host.kill()

    def resume() -> Program:
        resumed = Program(host.home, "host", "--resume", prefix=inside(0))
        stack.callback(resumed.kill)
        return resumed

    ip(f"-n {LAPTOPS[0]} address delete {HOST}/24 dev wlan0")
    check("--bind" in resume().next("error")["reason"], "with only public addresses left, it asks")
    ip(f"-n {LAPTOPS[0]} address add 192.168.22.9/24 dev wlan0")
    resume().next("listening")
    sockets = subprocess.run([*inside(0), "ss", "-Hltn"], capture_output=True, text=True).stdout
    listening = [line.split()[3] for line in sockets.splitlines()]
    check(
        listening == ["192.168.22.9:22222"], f"a resumed table takes its new address: {listening}"
    )


def _notices(program: Program) -> str:
    return " ".join(notice["text"] for notice in program.all("notice"))


def _ssh_says(laptop: int, address: str) -> str:
    """With no config, key or known host of this computer's."""
    options = ["UserKnownHostsFile=/dev/null", "GlobalKnownHostsFile=/dev/null", "BatchMode=yes"]
    options += ["StrictHostKeyChecking=no", "IdentityFile=none", "IdentityAgent=none"]
    command = ["ssh", "-F", "/dev/null", *(f"-o{one}" for one in options), "-T", "-p", "22223"]
    result = subprocess.run(
        [*inside(laptop), *command, f"guest@{address}"],
        input="/quit\n",
        capture_output=True,
        text=True,
        timeout=30,
    )
    return result.stdout + result.stderr


def main() -> None:
    os.environ["FICHEAD_DISCOVERY"] = "off"
    trials = {"game": game, "discovery": discovery, "faults": faults, "strangers": strangers}
    trial = trials.get(sys.argv[1] if sys.argv[1:] else "game")
    if trial is None or sys.platform != "linux" or os.geteuid() != 0:
        sys.exit(__doc__)
    with network(), ExitStack() as stack:
        trial(stack)


if __name__ == "__main__":
    main()
