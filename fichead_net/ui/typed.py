"""From what a player types to the cards they mean."""

import re
import unicodedata

from fichead_net.rules.cards import (
    RANK_LETTERS,
    SUIT_LETTERS,
    SUIT_SYMBOLS,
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

_WORDS = {"JACK": "J", "QUEEN": "Q", "KING": "K", "ACE": "A", "10": "T"}
_CARD = re.compile(f"([{RANK_LETTERS}])([{SUIT_LETTERS}]?)")
_SYMBOLS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS, "\ufe0f\ufeff")


def read_move(typed: str, situation: Situation) -> Cards:
    """A legal move. Raises IllegalMoveError with the reason if the text is none."""
    cards = read_cards(typed, situation)
    situation.after(cards)
    return cards


def read_cards(typed: str, situation: Situation) -> Cards:
    text = unicodedata.normalize("NFKC", typed).translate(_SYMBOLS).upper().strip(" \t\r\n.,;")
    how = "the cards to swap, such as 9 J, or keep" if situation.exchanging else "cards, such as Q"
    how += "" if situation.exchanging else " or 7 7, or low"
    if text == "KEEP" and situation.exchanging:
        return ()
    if text in ("LOW", "LOWEST") and not situation.exchanging:
        return situation.lowest
    if text in ("KEEP", "LOW", "LOWEST"):
        now = "This is the exchange" if situation.exchanging else "The exchange is over"
        raise IllegalMoveError(f"{now}. Type {how}.")
    text = re.sub("|".join(_WORDS), lambda word: _WORDS[word[0]], text)
    if not text or re.sub(r"[\s,;+]", "", _CARD.sub("", text)):
        shown = as_text(typed.strip())[:30]
        raise IllegalMoveError(f"{f'“{shown}” is not a move. ' * bool(shown)}Type {how}.")
    return _from_holding(_CARD.findall(text), situation.holding)


def _from_holding(named: list[tuple[str, str]], holding: Cards) -> Cards:
    left = list(holding)
    for letter, suit in sorted(named, key=lambda one: not one[1]):  # those with suits first
        lowest = RANK_LETTERS.index(letter) * 4
        fitting = [lowest + SUIT_LETTERS.index(suit)] if suit else range(lowest, lowest + 4)
        card = next((card for card in fitting if card in left), None)
        if card is None:
            held = sum(card in holding for card in fitting)
            what = show(fitting) if suit else rank_name(rank(lowest))
            lack = f"only {count_cards(held)} of rank {what}" if held else f"no {what}"
            if suit and held:
                raise IllegalMoveError(f"That names {what} twice.")
            raise IllegalMoveError(f"You have {lack}. You hold {show_ranks(holding)}.")
        left.remove(card)
    return tuple(card for card in holding if card not in left)
