"""Arguments, exit codes, plain mode, and the commands that read a saved game."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.commands import run
from tests.support.programs import fichead

VECTORS = Path(__file__).parents[2] / "protocol" / "vectors"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("play --bots 6", "1<=x<=5"),
        ("play --level hard", "easy, normal and expert"),
        ("play --rule jokers", "no rule called jokers"),
        ("play --pace nan", "number of seconds"),
        ("play --plain --json", "either --plain or --json"),
        ("play --name " + "x" * 25, "24 characters at most"),
        ("host --bind 127.0.0.1 --players 2 --bots 2", "needs 3 seats"),
        ("host --bind 127.0.0.1 --port 99999", "from 0 to 65535"),
        ("host --bind 127.0.0.1 --json --password", "nothing is asked"),
        ("join --json", "give the table's address"),
        ("audit", "No game has been saved"),
        ("replay missing.fichead", "Cannot read missing.fichead"),
        ("audit docs", "a folder with no game in it"),
        ("replay protocol/vectors/*.fichead", "one at a time"),
        ("--plain play --json", "either --plain or --json"),
        ("audit pyproject.toml", "is not a Fichead transcript"),
        ("audit protocol/vectors/open.fichead --html other.fichead", "names a game"),
        ("audit protocol/vectors/open.fichead --html no/such/page.html", "Cannot write"),
    ],
)
def test_bad_arguments_get_a_message_and_exit_2(arguments, words, monkeypatch):
    monkeypatch.chdir(VECTORS.parents[1])
    result = run(*arguments.split(" "))
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


@pytest.mark.parametrize(
    "typed",
    [
        ["my games/one.fichead"],
        ['"my games/one.fichead" '],
        ["“my games/one”"],
        ["my", "games/one.fichead"],
        ["~/my games/one"],
        ["my games/"],
        ["my games/o*"],
        ["*/*.fichead"],
    ],
    ids=" ".join,
)
def test_a_path_is_taken_as_people_type_it(typed, tmp_path, monkeypatch):
    (tmp_path / "my games").mkdir()
    shutil.copy(VECTORS / "rough.fichead", tmp_path / "my games" / "one.fichead")
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    result = run("audit", *typed, "--html", "'~/my games'")
    assert "Verdict: unproven" in result.stdout
    assert list((tmp_path / "my games").glob("one*.html"))


def test_a_port_out_of_range_gets_one_line():
    result = fichead("join", "127.0.0.1:99999")
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)


def test_the_audit_tells_a_newcomer_what_it_did_hand_by_hand(home):
    shutil.copytree(VECTORS, home / "games", ignore=lambda _, names: set(names) - {"open.fichead"})
    result = run("audit")
    assert result.exit_code == 0
    assert result.stdout.startswith("Fair. All 9 hands were checked")
    for words in (
        "Hand 9, fair",
        "What it proves",
        "What it does not",
        "computer knows everyone's cards",
    ):
        assert words in " ".join(result.stdout.split())


def test_an_unproven_game_lists_what_happened_by_name():
    result = run("audit", VECTORS / "rough.fichead")
    assert result.exit_code == 3
    for words in ("Hand 2, unproven", "A bot played for Bob", "dropped Bob", "Col resigned"):
        assert words in result.stdout


def test_a_damaged_game_fails_and_is_left_as_it_is_but_its_good_hands_replay(tmp_path, monkeypatch):
    monkeypatch.setattr("fichead_net.bots.coach.GLANCE", 1)
    monkeypatch.setattr("fichead_net.bots.coach.GUESSES", 1)
    data = bytearray((VECTORS / "open.fichead").read_bytes())
    data[8000] ^= 1
    (path := tmp_path / "game").write_bytes(data)
    result = run("audit", path, VECTORS / "open.fichead", "--json")
    assert (result.exit_code, json.loads(result.stdout)["findings"][0]["hand"]) == (1, 2)
    replay = run("replay", path)
    assert replay.exit_code == 1
    assert "Ann holds" in replay.stdout
    assert "Hand 2 failed" in replay.stderr
    assert path.read_bytes() == data


def test_plain_mode_is_chosen_without_a_terminal_and_is_a_whole_game_in_sentences(home):
    home.mkdir()
    (home / "settings.toml").write_text("not toml")
    typed = "keep\n/hand\n/trick\n/scores\n/help\n/rules\n" + "low\nkeep\n" * 300
    result = fichead("play", "--pace", 0, "--name", "Tom & \x1b[1mJo", typed=typed)
    assert result.returncode == 0
    assert "Your settings were not read" in result.stderr
    assert result.stdout.isascii()
    assert all(line.isprintable() for line in result.stdout.splitlines())
    for words in ("Tom & ^[[1mJo", "You hold ", "Scores: You ", "the deal was fair", " the game!"):
        assert words in result.stdout


def test_the_lesson_works_in_lines():
    result = fichead("learn", "--pace", 0, typed="789\n2\nq\n10j\n6\nlow\n3\n")
    assert "for this lesson try Q" in result.stdout
    assert "You lost the hand with king" in result.stdout
    assert "The 3 was the one to keep" in result.stdout
