"""Review and practice: their page, plain mode, and a real terminal."""

import os
import re

import pytest

from fichead_net.rules.cards import ranks, show_ranks
from fichead_net.screen.pages.study import StudyPage
from fichead_net.ui.coaching.study import MORE_PUZZLES, Attempt, Study, StudyKind
from fichead_net.ui.forms import BACK
from tests.support.driver import Driver, overflow
from tests.support.programs import Screen, fichead
from tests.support.saved_games import finished, mistakes_in, sat_in

pytestmark = pytest.mark.slow  # the coach must first judge a whole game

TABLE = ("Ann", "Bob")


def page_of(kind, size=(80, 24)):
    return Driver(StudyPage(Study(kind, mistakes_in(*TABLE))), size)


def saved_as_anns(home):
    game = finished(*TABLE)
    return sat_in(home, game, 0)


def test_a_review_shows_the_better_move_and_practice_holds_it_back():
    assert "Better:" in page_of(StudyKind.REVIEW).text
    practice = page_of(StudyKind.PRACTICE)
    assert "Better:" not in practice.text
    assert "Better:" in practice.press(" ").text
    assert "Better:" not in practice.press("right").text


def test_a_try_begins_with_the_move_that_was_typed():
    first, second, *_ = mistakes_in(*TABLE)
    better = second.regret.better.move
    page = page_of(StudyKind.PRACTICE).press("right", *show_ranks(better), "enter")
    (attempt,) = page.outcomes
    assert attempt.mistake == second
    assert ranks(attempt.move) == ranks(better) != ()
    assert page_of(StudyKind.REVIEW).press("enter").outcomes == [Attempt(first, None)]


def test_a_move_that_cannot_be_made_begins_no_try():
    page = page_of(StudyKind.PRACTICE).press("2", " ", "2", " ", "2", " ", "2", " ", "2", "enter")
    assert page.outcomes == []
    assert page.press("esc").outcomes == [BACK]


@pytest.mark.parametrize("size", [(40, 10), (80, 24), (160, 48)])
@pytest.mark.parametrize("kind", StudyKind)
def test_each_position_fits_with_its_answer_and_its_log(kind, size):
    page = page_of(kind, size)
    for _ in mistakes_in(*TABLE):
        for key in (" ", "#", "#", "right"):
            assert overflow(page.press(key).page, *size) == []
    assert page.outcomes == ([] if kind is StudyKind.REVIEW else [BACK])  # practice has an end


def test_a_review_in_plain_mode_goes_from_one_decision_to_the_next_and_can_be_tried(home):
    path = saved_as_anns(home)
    done = fichead("review", path, "--plain", typed="banana\nnext\ntry\n/quit\nback\n")
    assert (done.returncode, done.stderr) == (0, "")
    for said in ("Review 1 of", "Better:", "neither a move nor", "Review 2 of", "bots play for"):
        assert said in done.stdout


def test_a_round_of_practice_goes_on_as_its_puzzles_are_found_and_ends_with_a_score(home):
    for seed in range(3):
        sat_in(home, finished("Ann", "Bob", "*Calum", seed=seed), 0)
    done = fichead("practice", "--plain", typed="next\nprevious\n" + "next\n" * 5)
    assert (done.returncode, done.stderr) == (0, "")
    numbers = [int(number) for number in re.findall(r"Practice (\d)", done.stdout)]
    assert numbers == [1, 2, *range(1, numbers[-1] + 1)]
    last_words = f"You found 0 of {numbers[-1]} at the first try. {MORE_PUZZLES}"
    assert " ".join(done.stdout.split()).endswith(last_words)


def test_practice_with_no_games_says_where_it_comes_from():
    assert "nothing to practise yet" in fichead("practice", "--plain").stdout


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_review_on_a_terminal_leads_to_a_second_try_and_back(start, tmp_path):
    path = saved_as_anns(tmp_path / "ann")
    screen = start("ann", "review", path, kind=Screen)
    screen.shows("review 1 of")
    screen.press("enter").shows("playing it again")
    screen.press("esc").shows("Back to the table")
    assert "Resign" not in screen.text
    screen.press("down", "enter").shows("review 1 of")
    assert screen.press("esc").end() == 0
