"""Earlier releases, taken from this repository's history, beside the working tree."""

import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.support.commands import run
from tests.support.programs import LOOPBACK, environment

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
RELEASES = {
    "release 1": "9677f5760256d312d73f8631ed7be733ab005ee5",
    "release 2": "3f9f9aef09f6b35ba7d70a0c869231b1d4889687",
    "release 3": "f82fc79f66224e0eb78d70d68a76b7115d5e7e0d",
}
on_wire_1 = pytest.mark.parametrize("old", ["release 1", "release 2"], indirect=True)
on_this_wire = pytest.mark.parametrize("old", ["release 3"], indirect=True)


def git(*arguments):
    return subprocess.run(["git", "-C", ROOT, *arguments], capture_output=True)


@pytest.fixture(scope="session", params=RELEASES)
def old(request, tmp_path_factory):
    """The options with which a Program runs that release."""
    commit = RELEASES[request.param]
    if git("cat-file", "-e", f"{commit}^{{commit}}").returncode:
        pytest.skip(f"{request.param} ({commit[:7]}) is not in this clone's history")
    folder = tmp_path_factory.mktemp("release")
    archive, source = folder / "source.tar", folder / "source"
    git("archive", "--output", archive, commit, "fichead_net").check_returncode()
    with tarfile.open(archive) as files:
        files.extractall(source, filter="data")
    return {"cwd": source, "env": {"PYTHONPATH": str(source)}}


def test_the_old_release_is_the_one_that_runs(old, home):
    command = [sys.executable, "-c", "import fichead_net; print(fichead_net.__file__)"]
    env = environment(home, **old["env"])
    found = subprocess.run(command, cwd=old["cwd"], env=env, capture_output=True, text=True)
    assert Path(found.stdout.strip()).is_relative_to(old["cwd"])


@on_wire_1
def test_an_old_guest_and_a_new_host_are_both_told_that_the_guest_must_update(start, old):
    host = start("host", "host", *LOOPBACK)
    address = f"127.0.0.1:{host.next('listening')['port']}"
    host.next("seated")
    guest = start("guest", "join", address, **old)
    assert "You need to upgrade" in guest.next("error")["reason"]
    assert "Update it on their computer" in host.next("notice")["text"]


@on_wire_1
def test_a_new_guest_is_told_that_an_old_host_must_update(start, old):
    host = start("host", "host", *LOOPBACK, **old)
    guest = start("guest", "join", f"127.0.0.1:{host.next('listening')['port']}")
    assert "Update Fichead on the host's computer" in guest.next("error")["reason"]


@pytest.mark.parametrize("deal", [[], ["--blind"]], ids=["open", "blind"])
def test_a_game_that_it_saved_is_finished_here_and_it_can_still_audit_that(start, old, home, deal):
    terms = ["--players", 3, "--bots", 1, "--password", "sesame", "--rule", "first-out", *deal]
    host = start("host", "host", *LOOPBACK, *terms, **old)
    joining = ["join", f"127.0.0.1:{host.next('listening')['port']}", "--name", "Iain"]
    guest = start("guest", *joining, "--password", "sesame", moves=2, **old)
    turn = guest.next("turn", left_open=True)
    host.kill()
    guest.kill()

    host = start("host", "host", "--resume")
    host.next("listening")
    guest = start("guest", *joining)
    assert guest.next("turn")["hand"] == turn["hand"]
    paths = [program.transcript() for program in (host, guest)]
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert json.loads(run("audit", "--json", *paths).stdout)["verdict"] == "fair"
    command = [sys.executable, "-m", "fichead_net", "audit", *paths]
    env = environment(home, **old["env"])
    assert subprocess.run(command, cwd=old["cwd"], env=env, capture_output=True).returncode == 0


@on_this_wire
@pytest.mark.parametrize("old_side", ["host", "guest"])
def test_an_old_program_and_a_new_one_play_an_evening_together(start, old, old_side):
    """Two games, with a change of name and a call-off between them."""
    release = {"host": {}, "guest": {}, old_side: old}
    terms = ["--players", 2, "--rule", "first-out", "--name", "Ann", "--stay"]
    host = start("host", "host", *LOOPBACK, *terms, **release["host"])
    joining = ["join", f"127.0.0.1:{host.next('listening')['port']}", "--name", "Bob", "--stay"]
    guest = start("guest", *joining, **release["guest"])
    guest.next("game_over")
    guest.send("/name Rab")
    host.next("table", players=["Ann", "Rab"])
    guest.moves = 0
    host.send("/start")
    guest.next("turn")
    host.send("/call-off")
    guest.next("called_off")
    guest.moves = 10_000
    host.send("/start")
    guest.next("game_over")
    standings = guest.next("table")["standings"]
    report = json.loads(run("audit", "--json", host.home, guest.home).stdout)
    assert (report["verdict"], report["standings"]) == ("fair", standings)
    assert {row["name"]: row["games"] for row in report["standings"]} == {"Ann": 2, "Rab": 2}
    assert not host.all("warning") + guest.all("warning")
