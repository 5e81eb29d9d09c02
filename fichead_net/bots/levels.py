"""The three bots."""

import logging
from collections.abc import Callable
from enum import StrEnum
from random import Random

from fichead_net.bots.search import Search, TimeUp, usual_move
from fichead_net.rules.cards import TEN, Cards, rank
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import covers

log = logging.getLogger(__name__)

THINK_MS = 300


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


def time_limit(clock: Callable[[], float], think_ms: int) -> TimeUp:
    """A search's clock, from now. It runs out a little early, to leave time to finish a guess."""
    end = clock() + 0.9 * think_ms / 1000
    return lambda: clock() >= end


def choose(level: Level, situation: Situation, rng: Random, time_up: TimeUp) -> Cards:
    match level:
        case Level.EASY:
            return beginner_move(situation)
        case Level.NORMAL:
            return usual_move(situation)
        case Level.EXPERT:
            try:
                move = Search(situation, rng).best_move(time_up)
                situation.after(move)
            except Exception as fault:
                # Only the kind of fault: its text could name the bot's cards.
                log.error(
                    "A search failed (%s), so the normal move was played", type(fault).__name__
                )
                return usual_move(situation)
            return move


def beginner_move(situation: Situation) -> Cards:
    """Fear every high card: discard them, spend them at once, and never think of leading a set."""
    holding, best = situation.holding, situation.hand.to_beat
    if situation.exchanging:
        high = [card for card in reversed(holding) if rank(card) >= TEN]
        return tuple(sorted(high[: situation.hand.max_discard]))
    highest = holding[-(len(best) or 1) :]
    return highest if not best or covers(highest, best) else situation.lowest
