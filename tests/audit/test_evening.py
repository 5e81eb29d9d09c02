"""Several games in one audit, and the page and the closing lines of an evening."""

import json

import pytest
from msgspec.structs import replace

from fichead_net.audit.evening import audit_evening
from fichead_net.reports import data
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import NewName
from tests.sim.scenes import crash_and_resume
from tests.sim.world import World
from tests.support.commands import run
from tests.support.programs import fichead
from tests.support.recording import audit_bytes, file
from tests.support.saved_games import QuickTable, finished, save


@pytest.fixture
def games():
    """Dot comes late, Bob changes his name, and Col leaves early."""
    first = finished("Ann", "Bob", "Col", seed=1)
    second = finished("Ann", "Rab", "Col", "Dot", seed=2, after=first, people=(0, 1, 2, 9))
    third = finished("Ann", "Rab", "Dot", seed=3, after=second, people=(0, 1, 9))
    return [first, second, third]


def saved(home, tables):
    return [
        save(
            home,
            table.file_name(f"2026-12-01-2{table.history.opening.number}00"),
            file(table.records),
        )
        for table in tables
    ]


def audit(*arguments):
    result = run("audit", "--json", *arguments)
    return result.exit_code, json.loads(result.stdout)


def test_games_copies_and_folders_give_one_verdict_and_the_standings(home, games, tmp_path):
    first, *_ = saved(home, games)
    copy = tmp_path / "from Bob.fichead"
    copy.write_bytes(first.read_bytes())
    (home / "games" / "notes.fichead").write_text("milk")
    code, report = audit(copy, home / "games")
    assert (code, report["verdict"], report["missing"]) == (0, "fair", [])
    assert [len(one["game"]["players"]) for one in report["games"]] == [3, 4, 3]
    assert report["unreadable"] == [str(home / "games" / "notes.fichead")]
    rows = {row["name"]: row for row in report["standings"]}
    assert {name: row["games"] for name, row in rows.items()} == {
        "Ann": 3,
        "Rab": 3,
        "Col": 2,
        "Dot": 2,
    }
    places = [one["game"]["places"] for one in report["games"]]
    assert rows["Ann"]["points"] == sum(other > one[0] for one in places for other in one)
    assert [row["points"] for row in rows.values()] == sorted(
        (row["points"] for row in rows.values()), reverse=True
    )
    code, named = audit(first, home / "games" / "notes.fichead")
    assert (code, len(named["games"])) == (2, 1)


def test_the_latest_evening_is_audited_and_a_missing_game_leaves_it_unproven(home, games):
    saved(home, [games[0], games[2]])
    save(home, "2026-11-01-2000-aa-host.fichead", finished("Eve", "Fay", seed=7).data + b"!")
    code, report = audit("--evening")
    assert (code, report["missing"], len(report["games"])) == (3, [2], 2)
    assert "Game 2 is missing" in run("audit", "--evening").stdout
    assert audit(home)[0] == 1


def test_a_game_that_was_called_off_is_counted_but_does_not_spoil_the_verdict(home, games):
    called_off = QuickTable(["Ann", "Rab", "Dot"], seed=4, after=games[2], people=[0, 1, 9])
    called_off.record({"type": "call-off", "missing": None})
    saved(home, [*games, called_off])
    result = run("audit", "--evening")
    assert result.exit_code == 0
    assert "Game 4 was called off." in " ".join(result.stdout.split()[:20])
    assert "Game 4: no check failed · called off." in result.stdout


def test_a_host_who_misstates_the_game_before_fails(games):
    cut_short = QuickTable(["Ann", "Bob", "Col"], seed=1)
    second = finished("Ann", "Bob", seed=2, after=cut_short)
    night = audit_evening([audit_bytes(games[0].data), audit_bytes(second.data)])
    assert [game.verdict for game in night.games] == ["fair", "failed"]


def missing(night):
    return json.loads(data.of_evening(night, []))["missing"]


def night_of(*files):
    return audit_evening([audit_bytes(one) for one in files])


def test_an_earlier_game_that_agrees_or_only_stops_early_fails_nothing(games):
    first, second, third = games
    night = night_of(third.data, file(first.records[:20]), second.data)
    assert [game.verdict for game in night.games] == ["unproven", "fair", "fair"]
    assert (missing(night), len(night.account.evenings), night.account.verdict) == (
        [],
        1,
        "unproven",
    )


def test_games_that_are_not_there_are_listed_even_if_another_has_the_number(games):
    first, second, third = games
    assert missing(night_of(third.data)) == [1, 2]
    assert missing(night_of(second.data)) == [1]
    other = finished("Ann", "Bob", seed=8, after=first)
    night = night_of(first.data, other.data, third.data)
    assert (missing(night), night.account.verdict) == ([2], "unproven")


def test_a_file_with_a_damaged_opening_is_a_copy_only_if_there_is_one_game(games):
    first, second, _ = games
    damaged = file([bytes(len(first.records[0]) - 1) + b"!", *first.records[1:]])
    assert [game.copies for game in night_of(first.data, damaged).games] == [2]
    verdicts = [game.verdict for game in night_of(first.data, second.data, damaged).games]
    assert verdicts == ["fair", "fair", "failed"]


def test_the_standings_of_two_evenings_are_added_up_by_name():
    tables = [finished("Ann", "*Bob", seed=1), finished("ANN", "*Bob", seed=2)]
    night = night_of(*(table.data for table in tables))
    wins = [sum(seat in table.board.game.winners for table in tables) for seat in (0, 1)]
    rows = {(one.name, one.bot, one.games, one.wins, one.points) for one in night.account.standings}
    assert len(night.account.evenings) == 2
    assert rows == {("ANN", False, 2, wins[0], wins[0]), ("Bob", True, 2, wins[1], wins[1])}


def test_the_page_has_the_evening_and_ends_with_five_lines(home, games, tmp_path):
    saved(home, [*games, finished("<b>Ann</b>", "Rab", seed=5, after=games[2])])
    assert run("audit", "--evening", "--html", tmp_path).exit_code == 0
    html = next(tmp_path.glob("*-evening.html")).read_text(encoding="utf-8")
    assert html.count("<svg") == 4
    for heading in ("Standings", "The awards", "Who had the luck"):
        assert f"<h2>{heading}</h2>" in html
    assert not any(mark in html for mark in ("<b>Ann</b>", "<script", "src=", "href="))
    lines = html.rpartition('<pre class="tile">')[2].partition("</pre>")[0].splitlines()
    assert (len(lines), lines[-1].startswith("Fichead&#39;s audit: Fair. Games 1 to 4")) == (
        5,
        True,
    )


def test_places_go_by_who_lasted_then_who_stayed_then_the_score():
    table = QuickTable(["Ann", "Bob", "Col", "Dot"], seed=3, rules=())
    table.resign(1)
    table.resign(2)
    assert table.board.places() == (None, 3, 3, None)
    table.finish()
    places = table.board.places()
    (winner,) = table.board.game.winners
    assert (places[winner], places[3 - winner]) == (1, 2)
    first = table.board.closed[0].after.scores
    assert (places[1] < places[2]) == (first[1] < first[2])


def test_everyone_is_sent_the_standings_which_outlast_a_crash_and_follow_a_name():
    world = World(3, rules=(HouseRule.FIRST_OUT,)).play_out()
    ann, bob, _ = world.guests
    expected = audit_evening([world.host.audit()]).account.standings
    bob.request(NewName("Rab"))
    world.wait(1)
    crash_and_resume(world)
    world.wait(10)
    renamed = [replace(one, name="Rab") if one.name == "Bob" else one for one in expected]
    assert list(ann.view.room.standings) == renamed


def test_leaving_keeps_the_standings_my_results_a_verdict_and_the_report(home):
    typed = "keep\n/resign\n"
    result = fichead("play", "--plain", "--pace", 0, "--bots", 1, "--name", "Jo", typed=typed)
    *earlier, mine, verdict, report = result.stdout.splitlines()
    assert {"Calum wins the evening!", "Standings: Calum 1 star, Jo 0."} <= set(earlier)
    assert mine == "Your games: 2nd of 2."
    assert verdict.startswith("Fair. The one hand was checked, and nothing is wrong.")
    (saved_page,) = (home / "reports").iterdir()
    assert report.endswith(saved_page.name)
