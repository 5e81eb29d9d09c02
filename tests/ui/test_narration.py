"""Typed moves and sentences."""

import pytest
from msgspec.structs import replace

from fichead_net.lines.plain import in_words
from fichead_net.rules.cards import code, from_codes
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Phase
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.text import BadNameError, as_text, tidy_name
from fichead_net.ui import narration
from fichead_net.ui.parse_move import read_cards

GAME = Game.start(2, 1)
SWAPPING = Situation(GAME, GAME.deal(), 0, from_codes("2C 7D 7H TS QC QH AD"))
LEADING = replace(SWAPPING, hand=replace(SWAPPING.hand, phase=Phase.PLAY))


def following(best):
    return replace(LEADING, hand=LEADING.hand.play(from_codes(best)))


def read_move(typed, situation):
    cards = read_cards(typed, situation)
    situation.after(cards)  # raises if it is illegal
    return cards


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            (typed, "QC QH")
            for typed in ("q q", "Q,Q", "qq", " QH, q ", "Q♣ Q♥\ufe0f", "queen queen")
        ),
        *((typed, "7D TS") for typed in ("10 7", "t7", "710", "107", "7d10s", "１０ ７")),
        ("7h", "7H"),
        ("7 7d", "7D 7H"),
        ("AD2", "2C AD"),
        ("Keep", ""),
        *((typed, "7D 7H TS") for typed in ("7, 7 and 10", "seven Seven ten", "7 & 7 + ten.")),
        ("queen of hearts and 2", "2C QH"),
        ("й й ф", "QC QH AD"),  # the same keys on a Russian keyboard
        ("лууз", ""),
    ],
)
def test_a_move_may_be_typed_in_any_ordinary_way(typed, meant):
    assert " ".join(map(code, read_move(typed, SWAPPING))) == meant


def test_low_is_one_card_on_lead_and_otherwise_as_many_as_were_led():
    assert read_move("low", LEADING) == from_codes("2C")
    assert read_move("LOW", following("KC KD")) == from_codes("2C 7D")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "Type cards, such as Q or 7 7, or low."),
        ("hello", "“hello” is not a move."),
        ("two queens", "“two queens” is not a move."),
        ("and", "“and” is not a move."),
        ("1", "“1” is not a move."),
        ("keep", "The exchange is over."),
        ("k", "You have no K. You hold 2 7 7 10 Q Q A."),
        ("qqq", "You have only 2 cards of rank Q."),
        ("7s", "You have no 7♠."),
        ("7h 7h", "That names 7♥ twice."),
    ],
)
def test_what_is_no_move_says_what_would_be(typed, reason):
    with pytest.raises(IllegalMoveError) as error:
        read_move(typed, LEADING)
    assert str(error.value).startswith(reason)


def test_the_prompt_offers_only_what_is_possible():
    assert (
        narration.prompt(following("6C 6D"))
        == "Your turn: play 2 cards to cover 6 6, or your lowest, 2 7."
    )
    assert (
        narration.prompt(following("AC AS"))
        == "Your turn: you can't cover A A, so play your lowest, 2 7."
    )
    assert narration.prompt(following("2S")) == "Your turn: play 1 card to cover 2."


def test_cards_are_spelt_out_for_a_screen_reader():
    assert in_words("Mark: 10♦ A♠.") == "Mark: 10 of diamonds, ace of spades."


def test_users_text_stays_text():
    assert as_text("a\x1b[2J\r\nb\u202e\x9b\udc80") == "a^[[2J  b\ufffd\ufffd\ufffd"
    assert tidy_name("  Mo\u0300rag \t 👩\u200d🚀 ") == "Mòrag 👩\u200d🚀"
    with pytest.raises(BadNameError):
        tidy_name("\u200d \u0301")
