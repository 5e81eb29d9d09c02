"""A coach that agrees with itself."""

from itertools import islice
from random import Random

import pytest

from fichead_net.bots import coach
from fichead_net.bots.trials import CLEARLY
from fichead_net.career import mistakes
from fichead_net.options import PACE
from fichead_net.progress import Cancelled, Progress
from fichead_net.rules.house import HouseRule
from fichead_net.ui.coaching import advice, lesson
from fichead_net.ui.coaching.study import Study, StudyKind
from tests.sim.world import World
from tests.support.games import decisions
from tests.support.programs import fichead
from tests.support.saved_games import QuickTable, finished, sat_in


@pytest.fixture(autouse=True)
def a_quick_coach(monkeypatch):
    """Few guesses make the search noisier, and so its agreement with itself harder."""
    monkeypatch.setattr(coach, "GUESSES", 24)
    monkeypatch.setattr(coach, "GLANCE", 8)


def situations(count):
    layouts = islice(decisions(Random(3), players=3), count)
    return [layout.situation(layout.hand.turn) for layout in layouts]


@pytest.mark.slow
def test_a_game_played_by_the_hints_has_no_mistake_in_its_review():
    world = World(2, rules=(HouseRule.FIRST_OUT,))
    ann = world.guests[0]
    ann.strategy = lambda situation: coach.hint(situation)[0].move
    board = world.play_out().guests[0].view.board
    assert mistakes.costliest(board, [ann.view.seat], Progress()) == []
    assert mistakes.costliest(board, [1 - ann.view.seat], Progress()) != []


def test_the_better_move_in_a_review_is_the_one_that_the_hint_gives():
    regrets = [(one, coach.judge(one, one.stand_in_move())) for one in situations(40)]
    found = [(situation, regret) for situation, regret in regrets if regret]
    assert found
    for situation, regret in found:
        assert regret.better == coach.hint(situation)[0]
        assert regret.made.behind >= CLEARLY


@pytest.mark.slow
def test_a_hint_says_what_its_move_gains_or_that_it_is_close_and_each_figure_has_its_move():
    kinds = set()
    for situation in situations(40):
        best, *others = options = coach.hint(situation)
        said, *odds = advice.hint(situation, options)
        if others:
            kinds.add(coach.is_close(others[0]))
            assert said.endswith("It is close.") == coach.is_close(others[0])
            moves = [advice.to_do(situation, one.move) for one in (best, others[0])]
            assert [one.partition("% if you ")[2] for one in odds[0][:-1].split(", ")] == moves
    assert kinds == {True, False}


def test_one_who_resigned_before_moving_has_nothing_to_review(home):
    table = QuickTable(["Ann", "Bob", "Col"], rules=())
    table.resign(0)
    table.play_hand(moving_for=[0])
    path = sat_in(home, table, 0)
    assert "nothing to review" in fichead("review", path, "--plain").stdout


def test_leaving_stops_the_coach_within_one_guess():
    progress = Progress()
    guesses = []

    def going_on():
        guesses.append(1)
        progress.reach(0, of=1)
        progress.cancel()

    (exchange,) = situations(1)
    with pytest.raises(Cancelled):
        coach.judge(exchange, (), going_on)
    assert len(guesses) == 2


def test_practice_has_an_end_and_a_score():
    found = mistakes.costliest(finished("Ann", "Bob").board, [0], Progress())
    practice = Study(StudyKind.PRACTICE, found)
    practice.note_try(found[0].regret.better.move)
    practice.turn(1)
    practice.note_try(found[1].regret.made.move)
    practice.note_try(found[1].regret.better.move)
    for _ in found[1:]:
        assert not practice.is_over
        practice.turn(1)
    assert (practice.is_over, practice.score) == (
        True,
        f"You found 1 of {len(found)} at the first try.",
    )


def test_the_lesson_teaches_costs_and_sets_within_four_minutes():
    """At a slow reader's 130 words a minute, with ten seconds for each move."""
    mine = [cue for cue in lesson.SCRIPT if cue.words]
    said = " ".join([*(cue.words for cue in mine), lesson.ENDING])
    assert "11 points for an ace" in said
    assert "Calum led a set" in said
    pauses = 2 * PACE * (len(lesson.SCRIPT) - len(mine))
    assert len(said.split()) / 130 * 60 + 10 * len(mine) + pauses < 240
