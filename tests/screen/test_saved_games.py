"""Past games, the record and the replay, on a real terminal."""

import os

import pytest

from tests.support.programs import Screen, fichead
from tests.support.recording import file
from tests.support.saved_games import QuickTable, finished, sat_in, save

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


@pytest.fixture
def anns_home(tmp_path):
    """An evening of two games, in which Ann beat Bob."""
    first = finished("Ann", "Bob")
    sat_in(tmp_path / "ann", first, 0, "2026-12-01-2000")
    sat_in(tmp_path / "ann", finished("Ann", "Bob", seed=1, after=first), 0, "2026-12-01-2030")
    return tmp_path / "ann"


def choose(screen, label):
    screen.shows(label)
    row = next(at for at, line in enumerate(screen.text.splitlines()) if label in line)
    screen.click(5, row)
    return screen


def test_an_evening_is_audited_and_saved_from_past_games(start, anns_home):
    screen = choose(start("ann", kind=Screen), "Past games")
    choose(choose(screen, "2 games · fair"), "Read the audit").shows("Ann: 2 stars, 2 wins")
    choose(screen.press("esc"), "Save the evening as a web page").shows("Saved as")
    (page,) = anns_home.rglob("*.html")
    assert "Bob" in page.read_text(encoding="utf-8")


def test_the_record_opens_on_my_own_and_turns_to_a_friends(start, anns_home):
    screen = choose(start("ann", kind=Screen), "Record")
    screen.shows(r"Ann \(you\).*\n.*2 wins in 2 games")
    screen.press("right").shows(r"Bob.*\n.*0 wins in 2 games")
    screen.press("esc").shows("Learn to play")


@pytest.mark.slow  # the coach must first judge a whole game
def test_a_review_of_other_peoples_game_asks_whose(start, tmp_path):
    path = save(tmp_path / "cy", "theirs.fichead", finished("Ann", "Bob").data)
    screen = start("cy", "review", path, kind=Screen)
    screen.shows("Whose decisions")
    screen.press("enter").shows("review 1 of")
    assert screen.press("esc").end() == 0


@pytest.mark.slow  # likewise
def test_a_replay_goes_to_the_moves_that_the_coach_has_marked(start, anns_home):
    screen = start("ann", "replay", min(anns_home.glob("games/*")), kind=Screen)
    screen.shows("marked")
    screen.press("tab").shows("Better")
    assert screen.press("esc").end() == 0


@pytest.mark.parametrize("verb", ["replay", "review"])
def test_a_game_with_no_finished_hand_says_so(home, verb):
    path = save(home, "begun.fichead", file(QuickTable(("Ann", "Bob")).records))
    done = fichead(verb, path, "--plain")
    assert done.returncode != 0
    assert f"no finished hand to {verb}" in done.stderr
