"""A real host and the real OpenSSH client, on loopback."""

import json
import re
import signal
import socket
import sys
from contextlib import ExitStack

import pytest

from tests.support.commands import run
from tests.support.openssh import IS_INSTALLED, OpenSsh
from tests.support.programs import LOOPBACK, Screen, play_out

pytestmark = [
    pytest.mark.skipif(not IS_INSTALLED, reason="needs ssh, as in Debian's openssh-client"),
    pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal"),
]

HOST = ["host", *LOOPBACK, "--name", "Ann", "--ssh", "--ssh-port", 0]
BOB = "Bob@127.0.0.1"


@pytest.fixture
def ssh_to(tmp_path):
    with ExitStack() as stack:

        def ssh_to(port):
            ssh = OpenSsh(tmp_path / "friend", port)
            stack.callback(ssh.kill)
            return ssh

        yield ssh_to


@pytest.fixture
def table(start, ssh_to):
    def table(*options, **choices):
        host = start("host", *HOST, *options, **choices)
        host.listening = host.next("listening")
        return host, ssh_to(host.listening["ssh_port"])

    return table


def cards_on(screen):
    screen.press("/hand", "enter")
    return screen.shows(r"You hold ([^.]*)\.")[1]


@pytest.mark.slow
@pytest.mark.parametrize("deal", [[], ["--blind"]], ids=["open", "blind"])
def test_a_whole_game_is_fair_to_the_guest_who_installed_fichead(table, start, tmp_path, deal):
    host, ssh = table("--players", 3, "--stay", *deal)
    col = start("col", "join", f"127.0.0.1:{host.listening['port']}", "--name", "Col")
    col.next("seated")
    morag = ssh.seated("Mòrag")
    play_out([morag], patience=180)
    assert "fair, says the host" in morag.text
    assert b"verified fair" not in morag.raw
    assert str(tmp_path).encode() not in morag.raw
    assert json.loads(run("audit", col.transcript(), "--json").stdout)["verdict"] == "fair"
    assert any("Mòrag plays by SSH" in notice["text"] for notice in col.all("notice"))
    assert col.all("table")[-1]["ssh"] == ["Mòrag"]
    host.send("/quit")
    assert (host.end(), host.errors) == (0, "")
    assert morag.end() == 0
    assert "The host has closed the table." in morag.text


@pytest.mark.slow
def test_a_script_with_no_terminal_is_played_in_plain_mode(table):
    _, ssh = table("--players", 2)
    done = ssh.run("ssh", "-T", BOB, typed="keep\nlow\n")
    assert done.returncode == 0
    assert "You kept every card." in done.stdout
    assert re.search(r"give your code: \d{3} \d{3}\.$", done.stdout)
    assert "\x1b" not in done.stdout


@pytest.mark.slow
def test_a_dumb_terminal_gets_plain_mode_too(table):
    _, ssh = table()
    bob = ssh.screen("Bob", "-t", TERM="dumb")
    bob.shows("starts when everyone is ready")
    bob.press("/say hello", "enter").shows("Bob: hello")


@pytest.mark.slow
@pytest.mark.parametrize("deal", [[], ["--blind"]], ids=["open", "blind"])
def test_the_same_line_and_the_code_outlast_a_drop_and_a_crash(table, start, deal):
    host, ssh = table("--players", 2, *deal)
    bob = ssh.seated("Bob")
    code = bob.code
    bob.shows("Your turn: swap")
    cards = cards_on(bob)
    bob.kill()
    host.next("table", away=["Bob"])

    bob = ssh.screen("Bob")
    bob.shows("Bob has a seat here")
    bob.press(code, "enter").shows("Your turn: swap")
    assert cards_on(bob) == cards

    host.kill()
    bob.end()
    resumed = start("host", "host", "--resume", "--stay")
    assert resumed.next("listening") == host.listening
    bob = ssh.screen("Bob")
    bob.shows("Bob has a seat here")
    bob.press(code, "enter").shows("Your turn: swap")
    assert cards_on(bob) == cards
    play_out([bob], patience=180)
    transcript = resumed.next("game_over")["transcript"]
    assert json.loads(run("audit", transcript, "--json").stdout)["verdict"] == "fair"


@pytest.mark.slow
def test_the_lobby_switches_it_on_and_the_menu_lets_a_guest_back_in(start, ssh_to):
    host = start("host", "host", *LOOPBACK, "--name", "Ann", "--password", "secret", kind=Screen)
    host.shows("SSH guests +‹ off")
    host.press("down", "down", "down", "right")
    port = host.shows(r"ssh -p (\d+) yourname@127\.0\.0\.1")[1]
    password = host.shows(r"SSH password: +(\S+)")[1]
    fingerprint = host.shows(r"SSH fingerprint: +(\S+)")[1]
    ssh = ssh_to(port)

    bob = ssh.screen("Bob", "-o", "StrictHostKeyChecking=ask")
    bob.shows("Are you sure")
    assert fingerprint in bob.text
    bob.press("yes", "enter").shows("password:")
    bob.press("secret", "enter").shows("Permission denied.*\n.*password:")
    bob.press(password, "enter")
    host.shows("Bob  SSH")
    host.press("/start", "enter").shows("hand 1")
    bob.kill()
    host.shows("Bob has gone")

    bob = ssh.screen("Bob")
    bob.shows("password:")
    bob.press(password, "enter").shows("I have lost it")
    bob.press("down", "enter").shows("Waiting for the host")
    host.shows("asks for Bob's seat")
    host.press("esc").shows("Give Bob's seat back")
    row = next(n for n, line in enumerate(host.text.splitlines()) if "Give Bob's" in line)
    host.click(6, row)
    bob.shows("hand 1")


def test_commands_files_and_forwarded_ports_are_refused(table, tmp_path):
    host, ssh = table()
    made = tmp_path / "made"
    command = ssh.run("ssh", BOB, "touch", made)
    assert command.returncode == 2
    assert "runs no commands" in command.stderr
    assert "subsystem request failed" in ssh.run("sftp", "-b", "-", BOB).stderr
    for style in ([], ["-O"]):
        assert ssh.run("scp", *style, f"{ssh.key}.pub", f"{BOB}:{made}").returncode
    assert not made.exists()
    with socket.create_server(("127.0.0.1", 0)) as ours:
        target = f"127.0.0.1:{ours.getsockname()[1]}"
        assert "open failed" in ssh.run("ssh", "-W", target, BOB).stderr
        remote = ["-N", "-o", "ExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{target}"]
        assert "forwarding failed" in ssh.run("ssh", *remote, BOB).stderr
    assert all(room["players"] == ["Ann"] for room in host.all("table"))


@pytest.mark.slow
def test_an_agent_and_x11_are_not_forwarded(table, start, tmp_path_factory):
    """The agent is the test's own, and holds no key. The display is never opened."""
    scratch = tmp_path_factory.mktemp("t")  # short, as a socket's path must be
    _, ssh = table(env={"TMPDIR": str(scratch)})
    agent = start("agent", "-D", "-a", scratch / "agent", kind=Screen, command=["ssh-agent"])
    agent.shows("Agent pid")
    asked = ["-vv", "-A", "-Y", "-o", "XAuthLocation=none", "-o", f"IdentityAgent={scratch}/agent"]
    bob = ssh.screen("Bob", *asked, "-T", DISPLAY=str(scratch / "display:0"))
    bob.until(lambda: b"starts when everyone is ready" in bob.raw)
    assert b"X11 forwarding request failed" in bob.raw
    # The request for an agent has no answer. If it were granted, a socket would be made here.
    assert b"request auth-agent-req" in bob.raw
    assert [path.name for path in scratch.iterdir()] == ["agent"]


@pytest.mark.slow
def test_a_flood_is_cut_off_and_a_frozen_guest_delays_no_one(table):
    host, ssh = table("--no-seat", "--players", 2, "--bots", 1, "--stay")
    bob = ssh.seated("Bob")
    frozen = ssh.seated("Col")
    frozen.child.kill(signal.SIGSTOP)
    flood = ssh.run("ssh", "-tt", "Dot@127.0.0.1", typed="x" * 5_000_000, TERM="xterm")
    assert flood.returncode == 3
    assert "far more than anyone could type" in flood.stderr
    play_out([bob], patience=180)
    host.send("/quit")
    assert (host.end(), host.errors) == (0, "")
    frozen.child.kill(signal.SIGCONT)
