"""The three bots."""

import logging
from collections.abc import Callable
from enum import StrEnum
from random import Random

from fichead_net.bots.fitted import weights_for
from fichead_net.bots.impressions import Impressions
from fichead_net.bots.search import Search, TimeUp, usual_move
from fichead_net.rules.cards import TEN, Cards, rank
from fichead_net.rules.game import MAX_PLAYERS, MIN_PLAYERS
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import covers

log = logging.getLogger(__name__)

THINK_MS = 300

SEARCHING_SHARE = 0.9  # of the time allowed; the rest is for the last step, and tidying up
SPARE_MS = 2  # and so is this, which matters when the time is short


class Level(StrEnum):
    """How well a bot plays. docs/bots.md describes each."""

    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


def time_limit(clock: Callable[[], float], think_ms: int) -> TimeUp:
    """A search's clock, from now. `clock` gives seconds."""
    end = clock() + (SEARCHING_SHARE * think_ms - SPARE_MS) / 1000
    return lambda: clock() >= end


def get_ready(level: Level) -> None:
    """Load now what would otherwise come out of the time for the first move."""
    if level is Level.EXPERT:
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            weights_for(players)


def choose(
    level: Level,
    situation: Situation,
    rng: Random,
    time_up: TimeUp,
    impressions: Impressions | None = None,
) -> Cards:
    """A legal move. Only the expert uses the last three.

    Given the same `impressions` for each move of a game, it learns how its rivals play.
    """
    match level:
        case Level.EASY:
            return beginner_move(situation)
        case Level.NORMAL:
            return usual_move(situation)
        case Level.EXPERT:
            return expert_move(situation, rng, time_up, impressions or Impressions())


def expert_move(
    situation: Situation, rng: Random, time_up: TimeUp, impressions: Impressions
) -> Cards:
    """Search for a move. A fault in the search costs one weaker move, and not the game."""
    try:
        move = _searched_move(situation, rng, time_up, impressions)
        situation.after(move)  # raises if it is illegal
    except Exception as fault:
        # Only the kind of fault: its text could name the bot's cards.
        log.error("A search failed (%s), so the normal move was played", type(fault).__name__)
        return usual_move(situation)
    return move


def _searched_move(
    situation: Situation, rng: Random, time_up: TimeUp, impressions: Impressions
) -> Cards:
    number = situation.hand.number
    search = Search(situation, rng, impressions=impressions.before(number))
    move = search.best_move(time_up)
    impressions.note(number, search.belief.impressions)
    return move


def beginner_move(situation: Situation) -> Cards:
    """Fear every high card: discard them, spend them at once, and never think of leading a set."""
    holding = situation.holding
    best = situation.hand.to_beat
    if situation.exchanging:
        high = [card for card in reversed(holding) if rank(card) >= TEN]
        return tuple(sorted(high[: situation.hand.max_discard]))
    if not best:
        return holding[-1:]
    highest = holding[-len(best) :]
    return highest if covers(highest, best) else situation.lowest
