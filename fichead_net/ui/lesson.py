"""`fichead learn`: one stacked hand, played on the real engine and told to the real screens."""

import asyncio
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.board.board import Board
from fichead_net.board.news import Dealt
from fichead_net.rules.cards import PACK, Cards, from_codes, ranks, show_ranks, without
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Phase, losers
from fichead_net.rules.layout import Layout
from fichead_net.seat.view import Controls, Event, Exit, Request, Stopped, Update, View, Wish
from fichead_net.wire.messages import Member, Notice, Room, Terms
from fichead_net.wire.orders import Order

NAMES = ("You", "Calum", "Eilidh")
DEALT = ("2C 3D 7H 8S 9C QH KD", "4S 7C 8D 9H TC KS AH", "2D 3H 4C 5S 5D 7D JC")
STOCK = "6S 6H JD"


class Cue(Struct, frozen=True):
    """One move of the lesson's hand, whoever makes it."""

    cards: str
    words: str = ""  # only on the learner's turns
    free: bool = False  # whether any legal move will do


SCRIPT = [
    Cue(
        "7H 8S 9C",
        "In Twenty-Two, whoever ends a hand with the highest card loses it. Suits never matter. "
        "First you may swap cards. Low ones are safe to end on and high ones win tricks, so the "
        "middle is what to be rid of. Type 7 8 9 and press Enter.",
    ),
    Cue(""),
    Cue(""),
    Cue(
        "QH",
        "Now come the tricks, which score nothing: they are just your chance to shed high cards. "
        "You lead, so play any card. Lead the queen: type Q.",
    ),
    Cue("KS"),
    Cue("2D"),
    Cue("TC"),
    Cue("JC"),
    Cue(
        "KD",
        "To follow, you either cover the best card so far, with an equal or higher one, or play "
        "your very lowest. Eilidh's jack is the card to beat. Cover it with your king.",
    ),
    Cue(
        "6S 6H",
        "The last to cover takes the trick and leads next. You may lead a set of one rank, and "
        "then all must play that many cards, covering card for card. Lead both sixes: 6 6.",
    ),
    Cue("7C 9H"),
    Cue("3H 4C"),
    Cue("AH"),
    Cue("5S"),
    Cue(
        "2C",
        "Your sixes cost Eilidh two low cards. Now it is your turn to suffer: you can't cover "
        "Calum's ace, so you must give up your lowest, the 2. Type 2, or low.",
    ),
    Cue("8D"),
    Cue("5D"),
    Cue(
        "JD",
        "You choose this one. The card that you keep goes to the last trick, where the highest "
        "loses. Which will you play, the 3 or the jack?",
        free=True,
    ),
]

ENDING = (
    "The loser scores that card's points and deals that many cards next. On 22 you are out, and "
    "the last one left wins. That is the whole game. Now try one against the bots."
)


class Lesson:
    """Stands where a table and a seat would: it is its own Controls, and sends its own views."""

    transcript = ""

    def __init__(self, pace: float) -> None:
        self._pace = pace
        # Cards are dealt one at a time round the table, so the three hands are interleaved.
        deck = tuple(card for row in zip(*map(from_codes, DEALT), strict=True) for card in row)
        deck += from_codes(STOCK)
        game = Game.start(len(NAMES), dealer=2)
        self._layout = Layout.deal(game, deck + without(PACK, deck))
        self._moves: list[Cards] = []
        self._board = Board.start(NAMES, frozenset({1, 2}), game).await_move()
        self._timer: asyncio.TimerHandle | None = None

    async def start(self, show: Callable[[Update], None]) -> Controls:
        self._show = show
        self._carry_on(Dealt(self._board.hand))
        return self

    async def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def play(self, turn: tuple[int, int], cards: Cards) -> None:
        cue = SCRIPT[len(self._moves)]
        wanted = from_codes(cue.cards)
        if cue.free or ranks(cards) == ranks(wanted):
            self._move(cards)
            return
        # A new turn number, so that the screen takes another move.
        self._board = replace(self._board, shuffle=self._board.shuffle + 1)
        self._tell(Notice(f"That is allowed, but for this lesson try {show_ranks(wanted)}."))

    def say(self, text: str) -> None:
        self._tell(Notice("There is no one to chat to in the lesson."))

    def resign(self) -> None:
        self._tell(Stopped(Exit.DONE, ""))

    def request(self, request: Request) -> None:
        if request is Wish.GO_HOME:
            self.resign()
        elif request is not Wish.KEY_PRESSED:
            self._tell(Notice("There is no one else at the table in the lesson."))

    def order(self, order: Order) -> None:
        self._tell(Notice("There is no table to run in the lesson."))

    def _move(self, cards: Cards) -> None:
        if self._board.hand.phase is Phase.EXCHANGE:
            self._board = self._board.exchange(len(cards))
        else:
            self._board = self._board.play(cards)
        self._layout = self._layout.move(cards)
        self._moves.append(cards)
        self._carry_on(*self._board.news)

    def _carry_on(self, *events: Event) -> None:
        later = asyncio.get_running_loop().call_later
        if len(self._moves) == len(SCRIPT):
            self._timer = later(2 * self._pace, self._close)
        elif (cue := SCRIPT[len(self._moves)]).words:
            events += (Notice(cue.words),)
        else:
            # A bot moves next, once there has been time to read each piece of news.
            self._timer = later(len(events) * self._pace, self._move, from_codes(cue.cards))
        self._tell(*events)

    def _close(self) -> None:
        self._board = replace(self._board, news=()).close(self._layout, self._moves)
        lost = any(play.seat == 0 for play in losers(self._layout.showdown()))
        moral = "The 3 was the one to keep. " if lost else "Well played. "
        self._tell(*self._board.news, Stopped(Exit.DONE, moral + ENDING))

    def _tell(self, *events: Event) -> None:
        board = self._board
        in_play = not board.closed
        members = tuple(Member(name, bot="", host=False, away=False, wins=0) for name in NAMES)
        view = View(
            NAMES[0],
            connected=True,
            room=Room(members, watchers=(), terms=Terms(), game=b"lesson", paused=False),
            board=board,
            seat=0,
            situation=self._layout.situation(0) if in_play else None,
            my_turn=in_play and board.waiting_for == (0,),
        )
        self._show(Update(view, events))
