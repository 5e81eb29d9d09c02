"""From what a player types to the cards they mean."""

import re
from enum import Enum, auto
from typing import NamedTuple

from fichead_net.rules.cards import (
    RANK_LETTERS,
    SUIT_LETTERS,
    SUIT_SYMBOLS,
    Card,
    Cards,
    count_cards,
    rank,
    rank_name,
    show,
    show_ranks,
)
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.text import as_text
from fichead_net.ui.keyboard_layouts import latin

MOST_QUOTED = 30  # characters of what was typed, in a refusal


class Word(Enum):
    """A move that names no card."""

    KEEP = auto()
    LOW = auto()


class Named(NamedTuple):
    """One card as it was typed, in the letters of rules/cards.py."""

    rank: str
    suit: str  # empty if any will do


_WORDS = {"KEEP": Word.KEEP, "LOW": Word.LOW, "LOWEST": Word.LOW}
_RANKS = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE"
_LETTER_OF_RANK = dict(zip(_RANKS.split(), RANK_LETTERS, strict=True))

# Only whole words count, or "two queens" would be the 2 and the queen of spades.
_RANK_WORD = re.compile(f"(?<![A-Z])({'|'.join(_LETTER_OF_RANK)})(?![A-Z])")
_SUIT_WORD = re.compile(r"\s+OF\s+(CLUBS|DIAMONDS|HEARTS|SPADES)\b")
_CARD = re.compile(f"([{RANK_LETTERS}])([{SUIT_LETTERS}]?)")
_SEPARATOR = re.compile(r"\bAND\b|[\s,;+&、]")
_SYMBOLS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS, "\ufe0f\ufeff")


def read_words(typed: str) -> Word | list[Named] | None:
    """What the text names, whatever the player holds. None if it is no move at all.

    >>> read_words("seven and 10 of hearts")
    [Named(rank='7', suit=''), Named(rank='T', suit='H')]
    >>> read_words("good luck") is None
    True
    """
    text = latin(typed).upper().translate(_SYMBOLS).strip(" \t\r\n.,;。")
    if text in _WORDS:
        return _WORDS[text]
    text = _RANK_WORD.sub(lambda word: _LETTER_OF_RANK[word[0]], text)
    text = _SUIT_WORD.sub(lambda words: words[1][0], text)
    text = _SEPARATOR.sub(" ", text).replace("10", "T")
    left_over = _CARD.sub("", text).strip()
    if left_over or not text.strip():
        return None
    return [Named(*letters) for letters in _CARD.findall(text)]


def is_half_a_move(typed: str) -> bool:
    """Whether more typing could make a move of it, by finishing a keyword or a 10.

    >>> is_half_a_move("kee"), is_half_a_move("7 1"), is_half_a_move("hello")
    (True, True, False)
    """
    start = latin(typed).upper().strip()
    return any(word.startswith(start) for word in _WORDS) or read_words(typed + "0") is not None


def read_cards(typed: str, situation: Situation) -> Cards:
    """Cards that the player holds, legal or not. Raises IllegalMoveError with the reason."""
    how = how_to_move(situation)
    match read_words(typed):
        case Word.KEEP if situation.exchanging:
            return ()
        case Word.KEEP:
            raise IllegalMoveError(f"The exchange is over. {how}")
        case Word.LOW if situation.exchanging:
            raise IllegalMoveError(f"This is the exchange. {how}")
        case Word.LOW:
            return situation.lowest
        case list(named):
            return _from_holding(named, situation.holding)
    if not typed.strip():
        raise IllegalMoveError(how)
    raise IllegalMoveError(f"{quoted(typed)} is not a move. {how}")


def how_to_move(situation: Situation) -> str:
    if situation.exchanging:
        return "Type the cards to swap, such as 9 J, or keep."
    return "Type cards, such as Q or 7 7, or low."


def quoted(typed: str) -> str:
    return f"“{as_text(typed.strip())[:MOST_QUOTED]}”"


def _from_holding(named: list[Named], holding: Cards) -> Cards:
    left = list(holding)
    # Those with a suit choose first, so that "7 7d" does not spend the 7♦ on the bare 7.
    for one in sorted(named, key=lambda one: not one.suit):
        fitting = [card for card in _cards_called(one) if card in left]
        if not fitting:
            raise IllegalMoveError(_why_not_held(one, holding))
        left.remove(fitting[0])
    return tuple(card for card in holding if card not in left)


def _cards_called(named: Named) -> list[Card]:
    lowest = RANK_LETTERS.index(named.rank) * len(SUIT_LETTERS)
    return [lowest + SUIT_LETTERS.index(suit) for suit in named.suit or SUIT_LETTERS]


def _why_not_held(named: Named, holding: Cards) -> str:
    called = _cards_called(named)
    held = sum(card in holding for card in called)
    what = show(called) if named.suit else rank_name(rank(called[0]))
    if named.suit and held:
        return f"That names {what} twice."
    lack = f"only {count_cards(held)} of rank {what}" if held else f"no {what}"
    return f"You have {lack}. You hold {show_ranks(holding)}."
