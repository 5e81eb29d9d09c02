"""Games in this process, as an outside programmer would set them up."""

import random
import subprocess
import sys
from dataclasses import asdict

import pytest
from msgspec.structs import replace

from fichead_net.api import IllegalMoveError, play_game
from fichead_net.api.turn import turn_for
from scripts.arena import situation_for
from tests.support.games import decisions


def highest(turn):
    return turn.hand[: min(2, turn.max_discard)] if turn.phase == "exchange" else turn.legal[-1]


async def awaitable(turn):
    return highest(turn)


def turns_of(others, strategy=highest, **options):
    """Every turn of a strategy in seat 0, as it was handed over."""
    seen = []

    def watched(turn):
        seen.append(asdict(turn))
        return strategy(turn)

    play_game([watched, *others], **options)
    return seen


@pytest.mark.parametrize("players", range(2, 7))
def test_functions_and_levels_play_together_until_the_lowest_score_wins(players):
    result = play_game([highest, "easy", "normal", " Easy", highest, "NORMAL"][:players], seed=1)
    assert len(result.scores) == players
    assert sum(score < 22 for score in result.scores) <= 1
    assert {result.scores[seat] for seat in result.winners} == {min(result.scores)}


def test_the_expert_is_asked_by_name_and_its_thinking_changes_no_deal(monkeypatch):
    monkeypatch.setattr("fichead_net.api.strategies.THINK_MS", 1)
    against_expert = turns_of(["expert"], seed=3)
    assert against_expert[0]["hand"] == turns_of(["easy"], seed=3)[0]["hand"]


@pytest.mark.parametrize("seed", [0, 7, "a word"])
def test_a_seed_repeats_the_whole_game_and_leaves_the_global_generator_alone(seed):
    state = random.getstate()
    assert turns_of(["easy", "normal"], seed=seed) == turns_of(["easy", "normal"], seed=seed)
    assert turns_of(["easy", "normal"], seed=seed) != turns_of(["easy", "normal"], seed=8)
    assert random.getstate() == state


def test_with_no_seed_each_game_is_new():
    assert turns_of(["easy"]) != turns_of(["easy"])


def test_the_first_dealer_is_drawn_for():
    assert {turns_of(["easy"], seed=seed)[0]["dealer"] for seed in range(8)} == {0, 1}


@pytest.mark.parametrize(
    "written",
    [
        tuple,
        set,
        reversed,
        lambda cards: [card.lower() for card in cards],
        lambda cards: [f" {card.replace('T', '10')} " for card in cards],
    ],
)
def test_cards_may_come_in_any_order_case_or_collection(written):
    differently = turns_of(["normal"], lambda turn: written(highest(turn)), seed=2)
    assert differently == turns_of(["normal"], seed=2)


def test_a_strategy_that_empties_its_turn_changes_nothing():
    def untidy(turn):
        move = list(highest(turn))
        for cards in [*turn.legal, *(play.cards for play in turn.plays + turn.trick)]:
            cards.clear()
        for value in vars(turn).values():
            if isinstance(value, list):
                value.clear()
        return move

    assert turns_of([untidy], untidy, seed=4) == turns_of([highest], seed=4)


def test_a_turn_holds_all_that_its_seat_knows():
    for seed in range(5):
        for layout in decisions(random.Random(seed)):
            situation = layout.situation(layout.hand.turn)
            # The size that was asked for is of no account once the pack has limited it.
            expected = replace(situation, game=replace(situation.game, size=layout.hand.size))
            turn = turn_for(situation)
            assert situation_for(turn) == expected
            assert turn.stock == layout.hand.stock
            assert turn.trick == turn.plays[len(layout.hand.tricks) * len(turn.order) :]


def test_a_turn_names_no_card_that_a_rival_holds_or_has_discarded():
    hidden = {}  # by seat, as of that seat's latest move
    compared = []

    def watched(turn):
        for seat, (number, cards) in hidden.items():
            if seat != turn.seat and number == turn.hand_number:
                compared.append(cards)
                assert not [card for card in cards if repr(card) in repr(vars(turn))]
        move = highest(turn)
        kept = turn.hand if turn.phase == "exchange" else set(turn.hand) - set(move)
        hidden[turn.seat] = turn.hand_number, [*kept, *turn.discarded]
        return move

    play_game([watched] * 3, seed=5)
    assert len(compared) > 50


@pytest.mark.parametrize("rules", [["must-cover"], ("Must Cover", "must_cover"), "must-cover"])
def test_house_rules_are_named_as_on_the_command_line_and_are_obeyed(rules):
    turns = turns_of(["normal"], seed=1, rules=rules)
    assert turns[0]["rules"] == ["must-cover"]
    assert [one["legal"] for one in turns] != [one["legal"] for one in turns_of(["normal"], seed=1)]


@pytest.mark.parametrize(
    ("phase", "answer", "words"),
    [
        ("exchange", lambda turn: None, r"returned None\. Return a list of cards"),
        ("exchange", lambda turn: turn.hand[0], r"returned '..'\. Return a list of cards"),
        ("exchange", lambda turn: ["1X"], "returned '1X', which is not a card"),
        ("exchange", lambda turn: ["7"], "returned '7', which is not a card"),
        ("exchange", lambda turn: [12], "returned 12, which is not a card"),
        ("exchange", lambda turn: turn.hand[:1] * 2, "cannot discard .* same card twice"),
        ("exchange", lambda turn: ["2C", "2D", "2H", "2S"], "You don't hold 2"),
        ("play", lambda turn: turn.legal, r"returned \[.*which is not a card"),
        ("play", lambda turn: [], r"cannot play \[\] from \[.*(your lead|This trick takes)"),
    ],
)
def test_an_illegal_move_raises_an_error_that_says_whose_and_why(phase, answer, words):
    def wrong(turn):
        return answer(turn) if turn.phase == phase else highest(turn)

    with pytest.raises(IllegalMoveError, match=f"^Seat 1's strategy .*{words}"):
        play_game(["easy", wrong], seed=1)


@pytest.mark.parametrize("error", [ValueError("mine"), StopIteration(), IllegalMoveError("mine")])
def test_a_strategys_own_exception_comes_out_as_it_is(error):
    def broken(turn):
        raise error

    with pytest.raises(type(error)) as raised:
        play_game([broken, "easy"])
    assert raised.value is error


@pytest.mark.parametrize(
    ("strategies", "rules", "error", "words"),
    [
        (["easy"], [], ValueError, "2 to 6 strategies, not 1"),
        (["easy"] * 7, [], ValueError, "2 to 6 strategies, not 7"),
        (["easy", "hard"], [], ValueError, "no bot 'hard'.*\"expert\""),
        (["easy", None], [], TypeError, "None is not a strategy"),
        (["easy", awaitable], [], TypeError, "an ordinary function"),
        ("easy", [], TypeError, "a strategy for each seat"),
        (["easy", "easy"], ["wild"], ValueError, "no house rule 'wild'.*must-cover"),
    ],
)
def test_bad_arguments_are_refused_with_what_would_do(strategies, rules, error, words):
    with pytest.raises(error, match=words):
        play_game(strategies, rules=rules)


def test_only_join_loads_the_network_and_nothing_loads_a_screen(home):
    program = """
import sys
import fichead_net
assert [name for name in sys.modules if name.startswith("fichead_net.")] == []
from fichead_net import api
api.play_game(["easy", "normal"])
assert "cryptography" not in sys.modules
api.audit("protocol/vectors/open.fichead")
slow = {"asyncio", "ssl", "prompt_toolkit", "click", "fichead_net.net", "fichead_net.ui.screen"}
print(sorted(slow & set(sys.modules)))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("[]\n", "")
    assert not home.exists()
