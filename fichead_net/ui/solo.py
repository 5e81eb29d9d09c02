"""A practice hand for one person: the usual rules and front ends, with no table or signing."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from fichead_net.board.board import Board
from fichead_net.board.news import Closed
from fichead_net.orders import Order
from fichead_net.rules.cards import Cards
from fichead_net.rules.hand import Phase
from fichead_net.rules.layout import Layout
from fichead_net.seat.view import (
    LEFT,
    Controls,
    Event,
    Exit,
    MoveOnTurn,
    Practising,
    SeatAction,
    SeatRequest,
    Stopped,
    Update,
)
from fichead_net.ui.answers import NO_TABLE
from fichead_net.wire.messages import Notice


def board_after(board: Board, move: Cards) -> Board:
    """The board after the seat on turn discards or plays `move`."""
    if board.hand.phase is Phase.EXCHANGE:
        return board.exchange(len(move))
    return board.play(move)


def solo_view(
    board: Board, layout: Layout | None, seat: int, pace: float = 0, title: str = ""
) -> Practising:
    """What `seat` may know of a hand that has no table. `layout` is None once it has closed."""
    return Practising(
        name=board.names[seat],
        connected=True,
        title=title,
        pace=pace,
        board=board,
        seat=seat,
        situation=layout.situation(seat) if layout else None,
    )


class SoloHand(ABC):
    """Stands where a table and a seat would: it is its own Controls, and sends its own views.

    The lesson and the second try each say what the rivals play, and what the person is told.
    """

    title: str
    transcript = ""

    def __init__(
        self, board: Board, layout: Layout, moves: Sequence[Cards], seat: int, pace: float
    ) -> None:
        """`moves` are those of this hand that led to `board` and `layout`."""
        self._board = board
        self._layout = layout
        self._moves = list(moves)
        self._seat = seat
        self._pace = pace
        self._timer: asyncio.TimerHandle | None = None

    @abstractmethod
    def _opening(self) -> list[Event]:
        """What the person is told first."""

    @abstractmethod
    def _rivals_move(self) -> Cards:
        """The move of the rival on turn."""

    @abstractmethod
    def _last_word(self, closed: Closed) -> str:
        """What is left on the screen at the end."""

    def _advice(self) -> list[Event]:
        """What the person is told as their turn comes."""
        return []

    async def start(self, show: Callable[[Update], None]) -> Controls:
        self._show = show
        self._carry_on(*self._opening())
        return self

    async def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def send(self, action: SeatAction | Order) -> None:
        match action:
            case MoveOnTurn(_, cards):
                self._play(cards)
            case SeatRequest.RESIGN | SeatRequest.GO_HOME:
                self._tell(LEFT)
            case _ if action is not SeatRequest.KEY_PRESSED:
                self._tell(Notice(NO_TABLE))

    @abstractmethod
    def _play(self, cards: Cards) -> None:
        """Take the person's move."""

    def _move(self, cards: Cards, *remarks: Event) -> None:
        self._board = board_after(self._board, cards)
        self._layout = self._layout.move(cards)
        self._moves.append(cards)
        self._carry_on(*self._board.news, *remarks)

    def _carry_on(self, *events: Event) -> None:
        later = asyncio.get_running_loop().call_later
        hand = self._layout.hand
        if hand.phase is Phase.SHOWDOWN:
            self._timer = later(2 * self._pace, self._close)
        elif hand.turn == self._seat:
            events = (*events, *self._advice())
        else:
            # A rival moves next, once there has been time to read each piece of news.
            self._timer = later(len(events) * self._pace, self._move, self._rivals_move())
        self._tell(*events)

    def _close(self) -> None:
        board = replace(self._board, news=()).close(self._layout, self._moves)
        ending = Stopped(Exit.DONE, self._last_word(board.closed[-1]))
        self._show(Update(self._view(board, None), (*board.news, ending)))

    def _tell(self, *events: Event) -> None:
        self._show(Update(self._view(self._board, self._layout), events))

    def _view(self, board: Board, layout: Layout | None) -> Practising:
        return solo_view(board, layout, self._seat, self._pace, self.title)
