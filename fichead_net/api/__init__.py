"""Fichead for Python programs: write a bot, try it against ours, seat it, audit a game.

A bot is one function, from a `Turn` to the cards that it discards or plays:

>>> def highest(turn):
...     if turn.phase == "exchange":
...         return []
...     return turn.legal[-1]
>>> play_game([highest, "normal"], seed=1).winners
[1]

The names listed here are stable, and docs/python.md describes them. Every other name is internal.
"""

from fichead_net.api.audits import Finding, Report, audit
from fichead_net.api.errors import CheckFailedError, TableError, TranscriptError
from fichead_net.api.games import Result, join, play_game
from fichead_net.api.strategies import Strategy
from fichead_net.api.turn import Exchange, Play, Turn
from fichead_net.rules.tricks import IllegalMoveError

__all__ = [
    "CheckFailedError",
    "Exchange",
    "Finding",
    "IllegalMoveError",
    "Play",
    "Report",
    "Result",
    "Strategy",
    "TableError",
    "TranscriptError",
    "Turn",
    "audit",
    "join",
    "play_game",
]
