"""`fichead learn`: one scripted hand with a fixed deck, on the usual rules and front ends."""

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.board.board import Board
from fichead_net.board.news import Closed, Dealt
from fichead_net.rules.cards import PACK, Cards, from_codes, ranks, show_ranks, without
from fichead_net.rules.game import Game
from fichead_net.rules.hand import losers
from fichead_net.rules.layout import Layout
from fichead_net.seat.view import Event
from fichead_net.ui.solo import SoloHand
from fichead_net.wire.messages import Notice

NAMES = ("You", "Calum", "Eilidh")
DEALT = ("2C 3D 7H 8S 9C QH KD", "4S 7C 8D 9H 9S KS AH", "2D 3H 4C 5S 5D 7D JC")
STOCK = "6S TH JD"


class LessonMove(Struct, frozen=True):
    """One move of the lesson's hand, whoever makes it."""

    cards: str
    words: str = ""  # only on the learner's turns
    free: bool = False  # whether any legal move will do


SCRIPT = [
    LessonMove(
        "7H 8S 9C",
        "In Twenty-Two, whoever ends a hand with the highest card loses it. Suits never matter. "
        "First you may swap cards. Low ones are safe to end on and high ones win tricks, so the "
        "middle is what to be rid of. Type 7 8 9 and press Enter.",
    ),
    LessonMove(""),
    LessonMove(""),
    LessonMove(
        "QH",
        "Now come the tricks, which score nothing: they are just your chance to shed high cards. "
        "You lead, so play any card. Lead the queen: type Q.",
    ),
    LessonMove("KS"),
    LessonMove("2D"),
    LessonMove("9H 9S"),
    LessonMove("3H 4C"),
    LessonMove(
        "TH JD",
        "To follow, either cover the best play so far, or play your very lowest. Calum led a set, "
        "two 9s, so you play two cards too. Each must be a 9 or higher, but they need not match. "
        "Type 10 J.",
    ),
    LessonMove(
        "6S",
        "The last to cover takes the trick and leads next. You may lead a set of one rank too, "
        "when you hold one. For now, lead the 6.",
    ),
    LessonMove("7C"),
    LessonMove("5S"),
    LessonMove("AH"),
    LessonMove("5D"),
    LessonMove(
        "2C",
        "You can't cover Calum's ace, so you must give up your lowest, the 2. That is how high "
        "cards hurt the others. Type 2, or low.",
    ),
    LessonMove("8D"),
    LessonMove("JC"),
    LessonMove(
        "KD",
        "You choose this one. The card that you keep goes to the last trick, where the highest "
        "loses. That costs 11 points for an ace, 10 for a king, queen or jack, and its number for "
        "any other. Which will you play, the 3 or the king?",
        free=True,
    ),
]

ENDING = (
    "The loser scores that card's points and deals that many cards next. On 22 you are out, and "
    "the last one left wins. That is the whole game. Now try one against the bots."
)


class Lesson(SoloHand):
    """The guided hand, in which everyone follows a script and the learner is told why."""

    title = "the lesson"

    def __init__(self, pace: float) -> None:
        # Cards are dealt one at a time round the table, so the three hands are interleaved.
        deck = tuple(card for row in zip(*map(from_codes, DEALT), strict=True) for card in row)
        deck += from_codes(STOCK)
        game = Game.start(len(NAMES), dealer=2)
        layout = Layout.deal(game, deck + without(PACK, deck))
        board = Board.start(NAMES, frozenset({1, 2}), game).await_move()
        super().__init__(board, layout, moves=(), seat=0, pace=pace)

    @property
    def _cue(self) -> LessonMove:
        return SCRIPT[len(self._moves)]

    def _play(self, cards: Cards) -> None:
        wanted = from_codes(self._cue.cards)
        if self._cue.free or ranks(cards) == ranks(wanted):
            self._move(cards)
            return
        # Change the turn id, since a Visit takes only one move for each.
        self._board = replace(self._board, shuffle=self._board.shuffle + 1)
        self._tell(Notice(f"That is allowed, but for this lesson try {show_ranks(wanted)}."))

    def _opening(self) -> list[Event]:
        return [Dealt(self._board.hand)]

    def _advice(self) -> list[Event]:
        return [Notice(self._cue.words)]

    def _rivals_move(self) -> Cards:
        return from_codes(self._cue.cards)

    def _last_word(self, closed: Closed) -> str:
        lost = any(play.seat == self._seat for play in losers(closed.showdown))
        moral = "The 3 was the one to keep. " if lost else "Well played. "
        return moral + ENDING
