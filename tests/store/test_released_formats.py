"""Files that format 1 wrote. Every later version must open them, so they are never made again."""

import json
import shutil
import socket
from pathlib import Path

import pytest

from fichead_net.store.journal import Journal
from fichead_net.store.settings import Settings, SettingsFile, Suits
from fichead_net.table.saved import SavedTable
from fichead_net.wire.messages import Terms
from tests.support.commands import run
from tests.support.marks import slow

FIXTURES = Path(__file__).parents[1] / "fixtures" / "1"
SECOND = FIXTURES.with_name("2")  # what the second release added, still in format 1
THIRD = FIXTURES.with_name("3")


def resume(start):
    """The saved table, and its port. That is a free one, since its own may be taken."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    host = start("table", "host", "--resume", "--bind", "127.0.0.1", "--port", port)
    return host, port


@pytest.mark.parametrize("deal", ["open", "blind"])
def test_a_transcript_still_audits_as_fair(deal):
    report = json.loads(run("audit", "--json", FIXTURES / f"{deal}.fichead").stdout)
    assert (report["verdict"], report["game"]["deal"]) == ("fair", deal)
    assert report["game"]["players"][0] == "Mòrag"


@pytest.mark.parametrize(
    ("saved", "holding"),
    [
        ("1/open", "6D 7S 9S JC JH QS"),
        slow("1/blind", "7S 8H TH QH"),
        slow("2/blind", "6D 6S 7D 7S 8S TH"),
    ],
)
def test_a_saved_table_and_a_saved_seat_still_finish_their_game(start, tmp_path, saved, holding):
    for side in ("table", "seat"):
        shutil.copytree(FIXTURES.parent / f"{saved}-{side}", tmp_path / side)
    host, port = resume(start)
    host.next("listening")
    guest = start("seat", "join", f"127.0.0.1:{port}", "--name", "Iain")
    assert guest.next("started")["players"] == ["Mòrag", "Calum", "Iain"]
    assert guest.next("turn")["hand"] == holding.split()
    assert host.transcript().read_bytes() == guest.transcript().read_bytes()
    assert run("audit", guest.transcript()).exit_code == 0


def test_settings_still_open():
    assert SettingsFile(FIXTURES).settings == Settings(
        "Mòrag", False, False, False, False, Suits.LETTERS, "192.168.0.3:22223"
    )


def test_a_table_whose_transcript_has_gone_says_so_and_keeps_its_state(start, tmp_path):
    shutil.copytree(FIXTURES / "open-table" / "tables", tmp_path / "table" / "tables")
    host, _ = resume(start)
    assert host.end() == 3
    assert "Put it back in" in host.events[-1]["reason"]
    assert len(list(host.home.rglob("*.state"))) == 4


@pytest.mark.slow
def test_an_evening_carries_on_with_its_removal_and_its_leaver(start, tmp_path):
    """Iain won a game, one was called off, and Peigi went home in the third. Rab was removed."""
    for side in ("table", "seat"):
        shutil.copytree(SECOND / f"evening-{side}", tmp_path / side)
    host, port = resume(start)
    host.next("listening")
    removed = start("rab", "join", f"127.0.0.1:{port}", "--name", "Rab", "--watch")
    assert "removed you" in removed.next("error")["reason"]
    guest = start("seat", "join", f"127.0.0.1:{port}", "--name", "Iain", moves=0)
    turn = guest.next("turn")
    assert turn["hand"] == ["2C", "2H", "3C", "4H", "5D", "9S", "JH"]
    guest.play_on(turn)
    assert host.transcript().read_bytes() == guest.transcript().read_bytes()
    assert run("audit", guest.transcript()).exit_code == 0


def test_that_evenings_journal_still_holds_its_tally_and_its_call_off():
    (path,) = (SECOND / "evening-table").rglob("table.state")
    saved = SavedTable.read(Journal(path, "table").read(), Terms())
    assert (saved.roll.wins, len(saved.roll.call_offs)) == ((("Iain", 1),), 1)
    assert saved.game.absent.gone_home == (3,)


def test_the_record_and_the_settings_of_that_evening_still_open(home):
    shutil.copytree(SECOND / "evening-table", home)
    assert SettingsFile(home).settings == Settings("Mòrag", motion=False)
    players = json.loads(run("record", "--json").stdout)["players"]
    wins = {player["name"]: player["wins"] for player in players}
    assert wins == {"Mòrag": 0, "Iain": 1, "Peigi": 0, "Calum": 0}


@pytest.mark.slow
def test_an_evening_of_the_third_release_carries_on_with_its_standings(start, tmp_path):
    """Ian shared a win and became Iain, a game was called off, and Peigi plays by phone."""
    for side in ("table", "seat"):
        shutil.copytree(THIRD / f"evening-{side}", tmp_path / side)
    phones = ["--phones", "--phone-port", 0]
    host = start("table", "host", "--resume", "--bind", "127.0.0.1", "--port", 0, *phones)
    guest = start("seat", "join", f"127.0.0.1:{host.next('listening')['port']}")
    host.next("table", away=["Peigi"])
    host.send("/go-on")
    assert guest.next("turn")["hand"] == ["3H", "4D", "5C", "8C", "9H", "JD", "JH"]
    assert host.transcript().read_bytes() == guest.transcript().read_bytes()

    report = json.loads(run("audit", "--json", guest.home).stdout)
    assert (report["verdict"], len(report["games"])) == ("fair", 3)
    games = {row["name"]: row["games"] for row in report["standings"]}
    assert games == {"Mòrag": 2, "Calum": 2, "Iain": 2, "Peigi": 2}
    assert not guest.all("warning")


def test_the_third_releases_notes_still_say_which_seat_was_mine(home):
    shutil.copytree(THIRD / "evening-seat", home)
    record = json.loads(run("record", "--json").stdout)
    assert (record["me"], record["players"][0]["wins"]) == ("Ian", 1)
