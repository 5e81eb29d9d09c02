"""Release 1, installed from this repository's history, at one table with the working tree.

Installing it takes a while, so these run only on request: scripts/test -m slow
"""

import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Terms
from tests.programs import LOOPBACK, Screen, environment, fichead
from tests.ssh.evening import Evening

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
RELEASE_1 = "9677f5760256d312d73f8631ed7be733ab005ee5"


def git(*arguments):
    return subprocess.run(["git", "-C", ROOT, *arguments], capture_output=True)


@pytest.fixture(scope="session")
def release_1(tmp_path_factory):
    """The options with which a Program runs release 1."""
    if git("cat-file", "-e", f"{RELEASE_1}^{{commit}}").returncode:
        pytest.skip(f"release 1 ({RELEASE_1[:7]}) is not in this clone's history")
    folder = tmp_path_factory.mktemp("release-1")
    archive, source, installed = folder / "source.tar", folder / "source", folder / "installed"
    git("archive", "--output", archive, RELEASE_1).check_returncode()
    with tarfile.open(archive) as files:
        files.extractall(source, filter="data")
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*install, "--target", installed, source], check=True, capture_output=True)
    return {"cwd": installed, "env": {"PYTHONPATH": str(installed)}}


def python_of(release, home, *arguments):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=release["cwd"],
        env=environment(home, **release["env"]),
        capture_output=True,
        encoding="utf-8",
    )


def test_the_installed_release_is_the_one_that_runs(release_1, home):
    found = python_of(release_1, home, "-c", "import fichead_net; print(fichead_net.__file__)")
    assert Path(found.stdout.strip()).is_relative_to(release_1["cwd"])


@pytest.mark.parametrize("deal", [[], ["--blind"]], ids=["open", "blind"])
@pytest.mark.parametrize("old_one", ["host", "guest"])
def test_old_and_new_play_one_fair_game_through_a_dropped_guest(
    start, release_1, home, old_one, deal
):
    as_host, as_guest = (release_1, {}) if old_one == "host" else ({}, release_1)
    terms = ["--players", 3, "--bots", 1, "--password", "sesame", "--rule", "first-out", *deal]
    host = start("host", "host", *LOOPBACK, *terms, **as_host)
    joining = ["join", f"127.0.0.1:{host.next('listening')['port']}", "--password", "sesame"]
    watcher = start("watcher", *joining, "--watch", "--name", "Wat", **as_guest)
    watcher.next("seated")
    guest = start("guest", *joining, "--name", "Iain", moves=2, **as_guest)
    turn = guest.next("turn", left_open=True)
    guest.send("/say back soon")
    host.next("chat", text="back soon")
    guest.kill()
    host.next("table", away=["Iain"])
    guest = start("guest", *joining, "--name", "Iain", moves=0, **as_guest)
    assert guest.next("turn")["hand"] == turn["hand"]
    guest.play_on(turn)

    paths = [program.transcript() for program in (host, guest, watcher)]
    assert len({path.read_bytes() for path in paths}) == 1
    ours = json.loads(fichead("audit", "--json", *paths).stdout)
    theirs = python_of(release_1, home, "-m", "fichead_net", "audit", "--json", *paths)
    assert ours["verdict"] == json.loads(theirs.stdout)["verdict"] == "fair"


async def test_release_1_is_told_in_words_who_is_an_ssh_guest(start, release_1, home):
    table = Evening(home)
    await table.open(terms=Terms(deal=DealKind.BLIND))
    try:
        await table.seated("Sam")
        old = start("old", "join", f"127.0.0.1:{table.host.hosting.port}", **release_1)
        told = (
            "Sam plays by SSH, on the host's computer, so this blind deal does not hide their "
            "cards from it. It still hides yours."
        )
        assert old.next("notice", text=told)
    finally:
        await table.close()


def test_a_new_latecomer_queues_at_release_1s_table_and_plays_its_next_game(start, release_1):
    # Release 1 stays for a rematch only where it takes its input for a person's.
    arguments = ["host", *LOOPBACK, "--name", "Ann", "--no-seat", "--plain"]
    old = {"command": [sys.executable, "-P", "-m", "fichead_net"], "env": release_1["env"]}
    host = start("host", *arguments, kind=Screen, size=(200, 50), **old)
    address = host.shows(r"127\.0\.0\.1:\d+")[0]
    players = [start(name, "join", address, "--name", name, "--stay", moves=0) for name in "BC"]
    for player in players:
        player.next("seated")
    host.press("/start", "enter")
    players[0].next("dealt")
    late = start("late", "join", address, "--name", "Dot", "--queue", "--stay")
    assert late.next("started")["seat"] is None
    players[0].send("/go-home")
    players[1].moves = 10_000
    for turn in players[1].all("turn"):
        players[1].answer(turn)
    assert players[0].end() == 0
    ended = late.next("game_over")["transcript"]
    assert json.loads(fichead("audit", "--json", ended).stdout)["verdict"] == "fair"
    late.next("seated", name="Dot")
    host.press("/rematch", "enter")
    assert late.next("started")["players"] == ["C", "Dot"]


def test_release_1s_guest_is_told_of_a_call_off_and_can_join_the_next_game(start, release_1):
    host = start("host", "host", *LOOPBACK, "--name", "Ann", "--players", 2, "--stay", moves=0)
    joining = ["join", f"127.0.0.1:{host.next('listening')['port']}", "--name", "Bob"]
    old = start("old", *joining, moves=0, **release_1)
    old.next("dealt")
    host.send("/call-off")
    assert old.end() == 3
    assert "called the game off" in old.events[-1]["reason"]
    host.moves = 10_000
    # Release 1 comes back for its saved seat, and must learn that it is gone before it asks anew.
    old = start("old", *joining, **release_1)
    assert old.end() == 3
    assert "Join again" in old.events[-1]["reason"]
    old = start("old", *joining, **release_1)
    old.next("seated")
    host.send("/start")
    assert old.transcript().read_bytes() == Path(host.next("game_over")["transcript"]).read_bytes()
