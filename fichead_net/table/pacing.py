"""The pauses that let people follow the play.

The table holds back the next record, rather than each screen holding back what it shows. So every
screen shows the same thing, and none needs a queue.
"""

from typing import NamedTuple

from fichead_net.board.board import Board, Stage
from fichead_net.board.news import Closed, Dealt, Drew, Exchanged, Folded, Played, TrickWon

AN_INSTANT = 1e-6  # seconds; a pause that only ends the step, so that its effects go out
BOTS_ALONE = 0.15  # the share of each pause that is kept once only bots are left in


class Pause(NamedTuple):
    """A pause after some news, in paces: for everyone, and for bots."""

    everyone: float
    bots: float


PAUSES: dict[type, Pause] = {
    Drew: Pause(everyone=3, bots=3),
    Dealt: Pause(everyone=0, bots=1.5),
    Exchanged: Pause(everyone=0, bots=1),
    Played: Pause(everyone=0, bots=1),
    TrickWon: Pause(everyone=2, bots=2),
    Closed: Pause(everyone=6, bots=6),
    Folded: Pause(everyone=6, bots=6),
}


class Pacing:
    """When the next record may be made: `hold` for anyone, `hold_bots` for a bot or stand-in."""

    def __init__(self, pace: float, now: float) -> None:
        self._pace = pace
        self.hold = now
        self.hold_bots = now

    def recorded(self, before: Board, board: Board, now: float) -> None:
        """Leave time to take in the news of `board`."""
        pace = self._pace
        has_people = len(board.bots) < len(board.names)
        if has_people and board.bots.issuperset(before.game.live):
            pace *= BOTS_ALONE
        for news in board.news:
            if pause := PAUSES.get(type(news)):
                self.hold = max(self.hold, now + pause.everyone * pace)
                self.hold_bots = max(self.hold_bots, now + pause.bots * pace)
        if board.stage is Stage.CLOSE:
            # Even at no pace, a hand's last play is sent before the long work of checking it.
            self.hold = max(self.hold, now + AN_INSTANT)
