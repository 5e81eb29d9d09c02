"""About how long a game takes. scripts/lengths.py measures the figures."""

from typing import NamedTuple

from fichead_net.rules.game import MAX_PLAYERS, MIN_PLAYERS
from fichead_net.rules.house import HouseRule, HouseRules


class Minutes(NamedTuple):
    """The median length of each kind of game."""

    full: int
    short: int


BY_PLAYERS = {
    2: Minutes(full=4, short=4),
    3: Minutes(full=10, short=8),
    4: Minutes(full=16, short=10),
    5: Minutes(full=22, short=12),
    6: Minutes(full=27, short=14),
}


def minutes_for(players: int) -> Minutes:
    return BY_PLAYERS[min(MAX_PLAYERS, max(MIN_PLAYERS, players))]


def in_words(rules: HouseRules, players: int) -> str:
    """
    >>> in_words((HouseRule.FIRST_OUT,), players=6)
    'The short game: about 14 minutes.'
    """
    minutes = minutes_for(players)
    if HouseRule.FIRST_OUT in rules:
        return f"The short game: about {minutes.short} minutes."
    return f"The full game: about {minutes.full} minutes."
