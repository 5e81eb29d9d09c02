"""The record: what is counted, who is who, and a cache that can never make it wrong."""

import json
import os
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from fichead_net.audit.result import Player
from fichead_net.career import results
from fichead_net.career.copies import Me, guess_my_seat
from fichead_net.lines import meter
from fichead_net.progress import Cancelled, Progress
from fichead_net.store import disk
from fichead_net.store.home import new_stamp, past_games
from fichead_net.store.settings import Settings, SettingsFile
from fichead_net.ui.coaching import record
from tests.support import commands
from tests.support.recording import file
from tests.support.saved_games import QuickTable, finished, sat_in, save

FIXTURES = Path(__file__).parents[1] / "fixtures" / "1"


def run(*arguments):
    result = commands.run("record", *arguments)
    assert result.exit_code == 0
    return result


def as_json():
    return json.loads(run("--json").stdout)


def winners(table):
    return [table.board.names[seat] for seat in table.board.game.winners]


def damaged(data):
    return data[:3000] + bytes([data[3000] ^ 1]) + data[3001:]


@pytest.fixture
def evenings(home):
    """Ann's three games. She spelt her name three ways, and Calum is both a friend and a bot."""
    SettingsFile(home).save(Settings("Ann"))
    tables = {
        "2026-11-30-2000": finished("ann", "Bob", seed=1),
        "2026-12-01-2000": finished("ANN", "Calum", "*Eilidh", seed=5),
        "2026-12-02-2000": finished("Ann", "bob", "*Calum", "*Eilidh", seed=28),
    }
    for stamp, table in tables.items():
        sat_in(home, table, 0, stamp)
    return list(tables.values())


@pytest.fixture
def audits(monkeypatch):
    """Grows by one for each game that is audited."""
    made = []
    real = results.best_copy
    monkeypatch.setattr(results, "best_copy", lambda files: made.append(1) or real(files))
    return made


def test_with_no_games_there_is_an_empty_record_and_no_folder_is_made(home):
    assert as_json()["players"] == []
    assert "No game has been finished" in run().stdout
    assert not home.exists()


def test_the_record_has_games_wins_form_and_head_to_head(evenings):
    assert list(map(winners, evenings)) == [["ann"], ["ANN"], ["Eilidh"]]
    found = as_json()
    assert (found["games"], found["me"]) == (3, "Ann")
    assert [(one["name"], one["bot"], one["games"], one["wins"]) for one in found["players"]] == [
        ("Ann", False, 3, 2),
        ("bob", False, 2, 0),
        ("Calum", False, 1, 0),
        ("Eilidh", True, 2, 1),
        ("Calum", True, 1, 0),
    ]
    ann = found["players"][0]
    assert (ann["even_share"], ann["recent"]) == (1.0833, [True, True, False])
    assert ann["form"] == [
        {"month": "2026-11", "games": 1, "wins": 1},
        {"month": "2026-12", "games": 2, "wins": 1},
    ]
    assert ann["head_to_head"] == [
        {"name": "bob", "games": 2, "wins": 1, "their_wins": 0, "above": 1, "below": 1},
        {"name": "Calum", "games": 1, "wins": 1, "their_wins": 0, "above": 1, "below": 0},
        {"name": None, "games": 2, "wins": 1, "their_wins": 1, "above": 1, "below": 1},
    ]


def test_the_record_is_told_in_sentences(evenings):
    assert run().stdout.splitlines()[:7] == [
        "Ann (you): 2 wins in 3 games, 67%. Luck alone would give 36%.",
        "Lately, ending with the last game: won, won, 4th.",
        "Nov 2026: 1 win in 1 game.",
        "Dec 2026: 1 win in 2 games.",
        "Against bob, in 2 games: you won 1, and bob won 0. You placed higher in 1, and bob in 1.",
        "Against Calum, in 1 game: you won 1, and Calum won 0. "
        "You placed higher in 1, and Calum in 0.",
        "Against bots, in 2 games: you won 1, and a bot won 1. "
        "You placed higher in 1, and a bot in 1.",
    ]


def test_form_follows_the_stamp_and_not_the_files_time(home, evenings):
    before = as_json()
    for age, path in enumerate(sorted((home / "games").iterdir())):
        os.utime(path, (1000 - age, 1000 - age))
    (home / results.CACHE).unlink()
    assert as_json() == before


def test_a_game_with_no_stamp_counts_in_the_totals_but_not_in_the_form(home):
    save(home, "from ann.FICHEAD", finished("ann", "Bob", seed=1).data)
    ann = as_json()["players"][0]
    assert (ann["games"], ann["form"], ann["recent"]) == (1, [], [])


def test_copies_count_once_whether_whole_cut_short_or_damaged(home, evenings):
    before = as_json()
    table = evenings[0]
    save(home, table.file_name("2026-11-30-2001", seat=1), table.data)
    save(home, "copy of a game.fichead", table.data + b"\n")
    save(home, "2027-01-01-0000-short.fichead", table.data[:4000])
    save(home, "2027-01-01-0000-damaged.fichead", damaged(table.data))
    assert as_json() == before


def test_unfinished_failed_and_unreadable_games_are_left_out_and_counted(home):
    save(home, "a.fichead", finished("ann", "Bob", seed=1).data[:4000])
    save(home, "b.fichead", damaged(finished("ANN", "Calum", "*Eilidh", seed=2).data))
    save(home, "c.fichead", b"junk")
    (home / "games" / "d.fichead").mkdir()
    found = as_json()
    assert found["players"] == []
    assert found["left_out"] == {"unfinished": 1, "failed": 1, "unreadable": 2}


def test_a_game_whose_host_signed_two_histories_is_left_out(home):
    save(home, "mine.fichead", finished("ann", "Bob", seed=1).data)
    assert as_json()["games"] == 1
    other = QuickTable(["ann", "Bob"], seed=1)
    other.resign(0)
    save(home, "bobs.fichead", file(other.records))
    found = as_json()
    assert (found["games"], found["left_out"]["failed"]) == (0, 1)


def test_two_seats_with_one_name_are_two_players(home):
    save(home, "a.fichead", finished("Ann", "ANN").data)
    assert [one["name"] for one in as_json()["players"]] == ["Ann (seat 0)", "ANN (seat 1)"]


def test_the_first_releases_games_count(home):
    for name in ("open.fichead", "blind.fichead"):
        save(home, name, (FIXTURES / name).read_bytes())
    assert as_json()["games"] == 2


PLAYERS_AT_A_TABLE = [
    Player("Bob", False, bytes.fromhex("aaaaaa")),
    Player("Ann", False, bytes.fromhex("bbbbbb")),
    Player("ann 2", False, bytes.fromhex("cccccc")),
    Player("Calum", True, bytes.fromhex("dddddd")),
]


@pytest.mark.parametrize(
    ("writers", "name", "seat"),
    [
        (["host"], "bob", 0),
        (["host"], "Mòrag", None),  # who only dealt
        (["host"], "Calum", None),  # and is no bot
        (["bbbbbb"], "Annie", 1),  # who has changed her name
        (["bbbbbb (1)"], "Annie", 1),
        (["cccccc"], "Ann", 2),  # whom the table numbered
        (["aaaaaa"], "Ann", 1),  # who was sent Bob's copy
        (["aaaaaa", "bbbbbb"], "Ann", 1),  # who shares a laptop with him
        (["aaaaaa", "bbbbbb"], "Mòrag", None),
        (["watched"], "Ann", None),
    ],
)
def test_in_format_1_my_seat_is_told_by_my_name_and_the_files(writers, name, seat):
    paths = [Path(f"2026-12-25-2110-9299c242-{writer}.fichead") for writer in writers]
    assert guess_my_seat(PLAYERS_AT_A_TABLE, paths, name) == seat


def test_a_host_alone_with_bots_is_me_under_any_name():
    players = [
        Player("Jo", False, bytes.fromhex("aaaaaa")),
        Player("Calum", True, bytes.fromhex("bbbbbb")),
    ]
    assert guess_my_seat(players, [Path("2026-12-25-2110-9299c242-host.fichead")], "Calum") == 0


def test_a_later_look_audits_only_what_has_changed(home, evenings, audits):
    first = as_json()
    assert as_json() == first
    assert len(audits) == 3
    path = min((home / "games").iterdir())
    times = path.stat()
    path.write_bytes(damaged(path.read_bytes()))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))  # the same name, size and time
    assert as_json()["games"] == 2
    assert len(audits) == 4
    max((home / "games").iterdir()).unlink()
    assert as_json()["games"] == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data.replace(b"Bob", b"Rob"),
        lambda data: data.replace(b"results 3", b"results 2"),
        lambda data: results._as_file(b"\x91" * 5000),
    ],
)
def test_a_cache_that_is_damaged_or_of_another_format_is_made_again(home, evenings, audits, spoil):
    before = as_json()
    cache = home / results.CACHE
    sound = cache.read_bytes()
    cache.write_bytes(spoil(sound))
    assert as_json() == before
    assert (len(audits), cache.read_bytes()) == (6, sound)


def test_a_folder_that_cannot_be_written_still_gives_the_record(home, evenings, monkeypatch):
    def refuse(name, flags):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(disk, "_open_privately", refuse)  # file modes do not stop root
    assert as_json()["games"] == 3
    assert not (home / results.CACHE).exists()


def test_a_cancelled_look_keeps_what_it_has_done(home, evenings, audits):
    class Impatient(Progress):
        def reach(self, done, of):
            if done == 2:
                self.cancel()
            super().reach(done, of)

    with pytest.raises(Cancelled):
        record.look(Me(home, "Ann"), Impatient())
    assert len(audits) == 2
    assert as_json()["games"] == 3
    assert len(audits) == 3


def test_a_slow_look_shows_its_progress_apart_from_the_output(evenings, monkeypatch):
    monkeypatch.setattr(meter, "QUIET_AT_FIRST", 0)
    monkeypatch.setattr(meter, "BETWEEN_LINES", 0)
    result = run("--json")
    assert json.loads(result.stdout)["games"] == 3
    assert result.stderr.splitlines()[1:] == [
        "Checking your saved games: 33%.",
        "Checking your saved games: 67%.",
    ]


def until_out(table, seat):
    while seat in table.board.game.live:
        table.play_hand()
    return table


def standing_of(name):
    found = next(one for one in as_json()["players"] if one["name"] == name)
    return found["games"], found["wins"], found["places"]


def test_a_game_counts_as_soon_as_i_am_out_or_have_gone_home(home):
    going_home = QuickTable(["Ann", "Bob", "Col"], seed=2, rules=())
    sat_in(home, going_home, 0)
    assert as_json()["games"] == 0
    going_home.resign(0)
    sat_in(home, going_home, 0)
    assert standing_of("Ann") == (1, 0, [3])
    assert [one["name"] for one in as_json()["players"]] == ["Ann"]


def test_those_who_were_out_keep_their_places_when_a_game_is_called_off(home):
    table = QuickTable(["Ann", "Bob", "Col", "Dot"], seed=3, rules=())
    while len(table.board.game.live) == 4:
        table.play_hand()
    (out,) = set(range(4)) - set(table.board.game.live)
    table.record({"type": "call-off", "missing": None})
    sat_in(home, table, table.board.game.live[0])
    assert standing_of(table.board.names[out]) == (1, 0, [4])


def test_i_am_one_player_under_any_name_and_never_my_namesake(home):
    SettingsFile(home).save(Settings("Ann"))
    sat_in(home, finished("Annie", "Bob", seed=1), 0, "2026-12-01-2000")
    sat_in(home, finished("Ann", "Ann 2", seed=2), 1, "2026-12-02-2000")
    sat_in(home, finished("Ann", "Bob", seed=3), 0, "2026-12-03-2000")
    sent_by_a_friend = finished("Ann", "Col", seed=4)
    save(home, sent_by_a_friend.file_name("2026-12-04-2000", seat=0), sent_by_a_friend.data)
    found = as_json()
    anns = [one["games"] for one in found["players"] if one["name"] == "Ann"]
    assert (found["me"], anns) == ("Ann", [3, 2])
    league = {(row["name"], row["you"]): row["games"] for row in found["league"]}
    assert league == {("Ann", True): 3, ("Bob", False): 2, ("Ann", False): 1}


def test_a_friend_who_changes_name_during_an_evening_is_one_player(home):
    first = finished("Ann", "Bob", seed=1)
    sat_in(home, first, 0, "2026-12-01-2000")
    sat_in(home, finished("Rab", "Ann", seed=2, after=first, people=(1, 0)), 1, "2026-12-01-2100")
    assert [(one["name"], one["games"]) for one in as_json()["players"]] == [("Ann", 2), ("Rab", 2)]


def test_the_record_goes_with_the_data_folder(home, evenings, tmp_path, monkeypatch):
    before = as_json()
    shutil.copytree(home, tmp_path / "new computer", copy_function=shutil.copyfile)
    monkeypatch.setenv("FICHEAD_HOME", str(tmp_path / "new computer"))
    assert as_json() == before


@pytest.mark.parametrize("hours_back", [1, 9, 26])
def test_the_later_game_is_the_latest_though_the_clocks_have_gone_back(home, hours_back):
    first = save(home, "2026-10-25-0130-aa-host.fichead", b"")
    stamp = new_stamp(first.parent, datetime(2026, 10, 25, 1, 50) - timedelta(hours=hours_back))
    second = save(home, f"{stamp}-bb-host.fichead", b"")
    assert past_games(home) == [second, first]


def test_a_game_that_was_played_here_is_mine_and_needs_no_audit(home, start, audits):
    start("home", "play", "--bots", 1, "--rule", "first-out", "--name", "Jo").transcript()
    assert (as_json()["me"], audits) == ("Jo", [])


def test_the_league_counts_only_the_order_that_is_known(home):
    """Dot goes home from a game of four, so she cannot know how the others finished."""
    table = QuickTable(["Ann", "Bob", "Col", "Dot"], rules=())
    table.resign(3)
    sat_in(home, table, 3)
    league = json.loads(run("--json").stdout)["league"]
    assert {row["name"]: row["beaten"] for row in league} == {
        "Ann": 1,
        "Bob": 1,
        "Col": 1,
        "Dot": 0,
    }


def test_head_to_head_says_who_placed_higher_when_neither_won(home):
    for seed in range(2):
        table = QuickTable(["Ann", "Iain", "Col"], seed, rules=())
        table.resign(1)
        table.play_hand()
        table.resign(0)
        table.finish()
        sat_in(home, table, 0)
    assert "you won 0, and Iain won 0. You placed higher in 2, and Iain in 0." in run().stdout
