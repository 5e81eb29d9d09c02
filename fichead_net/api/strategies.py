"""Asking a strategy for its move, whether it is the caller's function or one of our bots."""

import reprlib
import time
from collections.abc import Callable, Iterable
from functools import partial
from inspect import iscoroutinefunction
from itertools import islice
from random import Random

from fichead_net.api.turn import Turn, turn_for
from fichead_net.bots.impressions import Impressions
from fichead_net.bots.levels import THINK_MS, Level, choose, time_limit
from fichead_net.rules.cards import PACK, Card, Cards, codes, from_code
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.text import as_keyword

# A function from a Turn to the cards to play or discard; or "easy", "normal" or "expert".
Strategy = Callable[[Turn], Iterable[str]] | str

# A strategy in the engine's terms. It gives a legal move, or raises.
Chooser = Callable[[Situation], Cards]

_WHAT_WOULD_DO = 'A strategy is a function that takes a Turn, or "easy", "normal" or "expert".'


def chooser_for(strategy: Strategy, rng: Random) -> Chooser:
    """Wrap a strategy as a Chooser. Raises TypeError or ValueError, before it can take a seat."""
    if iscoroutinefunction(strategy):
        raise TypeError("A strategy is an ordinary function, even for join. Write it with `def`.")
    if callable(strategy):
        return partial(_ask_function, strategy)
    if not isinstance(strategy, str):
        raise TypeError(f"{reprlib.repr(strategy)} is not a strategy. {_WHAT_WOULD_DO}")
    try:
        level = Level(as_keyword(strategy))
    except ValueError:
        raise ValueError(f"There is no bot {reprlib.repr(strategy)}. {_WHAT_WOULD_DO}") from None
    return partial(_ask_bot, level, rng, Impressions())


def _ask_bot(level: Level, rng: Random, impressions: Impressions, situation: Situation) -> Cards:
    return choose(level, situation, rng, time_limit(time.perf_counter, THINK_MS), impressions)


def _ask_function(function: Callable[[Turn], Iterable[str]], situation: Situation) -> Cards:
    # No `try` encloses the caller's code, so an exception of its own comes out as it is.
    answer = function(turn_for(situation))
    who = f"Seat {situation.seat}'s strategy"
    if isinstance(answer, str | bytes) or not isinstance(answer, Iterable):
        raise IllegalMoveError(
            f"{who} returned {reprlib.repr(answer)}. "
            'Return a list of cards, such as ["7H"], or [] to discard none.'
        )
    move = tuple(sorted(_card(name, who) for name in islice(answer, len(PACK))))
    try:
        situation.after(move)
    except IllegalMoveError as refusal:
        verb = "discard" if situation.exchanging else "play"
        raise IllegalMoveError(
            f"{who} cannot {verb} {codes(move)} from {codes(situation.holding)}. {refusal}"
        ) from None
    return move


def _card(name: object, who: str) -> Card:
    try:
        return from_code(name if isinstance(name, str) else "")
    except ValueError:
        raise IllegalMoveError(
            f"{who} returned {reprlib.repr(name)}, which is not a card. "
            'A card is a rank and a suit, such as "2C", "TD" or "AS".'
        ) from None
