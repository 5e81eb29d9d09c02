"""What the bots say: a word now and then, each in its own manner.

It is never sent. Each screen works it out from the Board, so all see the same remark, no program
is given chat that no one typed, and a remark cannot give away a card that is still hidden.
"""

from collections.abc import Container
from enum import Enum, auto
from typing import NamedTuple
from zlib import crc32

from fichead_net.board.board import Board
from fichead_net.board.news import Closed
from fichead_net.rules.cards import rank
from fichead_net.rules.hand import losers

ONE_IN = 3  # a bot remarks on one in this many hands, of those that put no loser out


class Cue(Enum):
    """What has happened to a bot."""

    SAT_DOWN = auto()
    ESCAPED = auto()
    LOST = auto()
    WENT_OUT = auto()
    WON = auto()


class Remark(NamedTuple):
    """One line of table talk."""

    name: str
    text: str


def _manner(
    sat_down: str, escaped: str, lost: str, went_out: str, won: str
) -> dict[Cue, list[str]]:
    """One bot's remarks by cue. Each is one or more lines, with a bar between."""
    each = (sat_down, escaped, lost, went_out, won)
    return {cue: lines.split(" | ") for cue, lines in zip(Cue, each, strict=True)}


MANNERS = {
    "Calum": _manner(  # dry
        sat_down="Right. Deal them. | I have all evening.",
        escaped="Never in doubt. | That will do.",
        lost="Aye, well. | I have had worse. | I meant that.",
        went_out="I'll put the kettle on.",
        won="Not bad, I suppose.",
    ),
    "Eilidh": _manner(  # sunny
        sat_down="Good luck, all! | Oh, I do like this game.",
        escaped="Phew! | Oh, that was close!",
        lost="Oops! | Well, it's a pretty card. | One for my collection!",
        went_out="That was fun! I'll cheer from here.",
        won="Me? Really? Again, again!",
    ),
    "Ruairidh": _manner(  # boastful
        sat_down="Watch and learn. | I'll go gently on you.",
        escaped="Judged to the inch. | Pure skill.",
        lost="Who shuffled these? | The sun was in my eyes. | I am lulling you.",
        went_out="I demand a recount.",
        won="As foretold.",
    ),
    "Sìne": _manner(  # exact
        sat_down="Fifty-two cards. I counted. | Pencils ready.",
        escaped="A margin of one. Sufficient. | Within tolerance.",
        lost="Improbable. | I must check my sums. | Noted.",
        went_out="An instructive result.",
        won="The sums came out.",
    ),
    "Tormod": _manner(  # gloomy
        sat_down="This will end badly. | It looks like rain.",
        escaped="It will be me next time. | That can't last.",
        lost="I knew it. | Of course. | It was only a matter of time.",
        went_out="I did say.",
        won="There will be a price for this.",
    ),
    "Catrìona": _manner(  # everyone's grandmother
        sat_down="Has everyone eaten? | Sit in, sit in.",
        escaped="Mercy me. | There's life in me yet.",
        lost="Obh obh. | Where are my glasses? | Better me than you, dear.",
        went_out="Back to my knitting.",
        won="Sixty years of practice, dear.",
    ),
}


def greeting(board: Board, game: bytes, said: Container[Remark]) -> Remark | None:
    """A bot's remark as a game begins. `game`, the table's id, makes each game's differ."""
    return _one_of(board, sorted(board.bots), Cue.SAT_DOWN, crc32(game), said)


def after_hand(board: Board, closed: Closed, game: bytes, said: Container[Remark]) -> Remark | None:
    """One bot's remark after a hand, if any. None that has been `said` is said again."""
    luck = crc32(game + str(closed.number).encode())
    if closed.after.winners:
        return _one_of(board, list(closed.after.winners), Cue.WON, luck, said)
    lost = [play.seat for play in losers(closed.showdown)]
    out = [seat for seat in lost if seat in closed.put_out]
    if out:
        return _one_of(board, out, Cue.WENT_OUT, luck, said)
    luck, chance = divmod(luck, ONE_IN)
    if chance:
        return None
    just_under = rank(closed.showdown.best.cards[0]) - 1
    escaped = [play.seat for play in closed.showdown.plays if rank(play.cards[0]) == just_under]
    relief = _one_of(board, escaped, Cue.ESCAPED, luck, said)
    return relief or _one_of(board, lost, Cue.LOST, luck, said)


def _one_of(
    board: Board, seats: list[int], cue: Cue, luck: int, said: Container[Remark]
) -> Remark | None:
    names = [board.names[seat] for seat in seats if seat in board.bots]
    remarks = [
        Remark(name, line) for name in names if name in MANNERS for line in MANNERS[name][cue]
    ]
    fresh = [remark for remark in remarks if remark not in said]
    return fresh[luck % len(fresh)] if fresh else None
