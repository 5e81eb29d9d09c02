"""A past position, played out again. The cards lie as they did, and bots play for the others."""

from collections.abc import Callable

from msgspec.structs import replace

from fichead_net.board.board import Board
from fichead_net.board.news import Closed
from fichead_net.bots import coach
from fichead_net.bots.search import usual_move
from fichead_net.career.mistakes import Decision, Mistake
from fichead_net.rules.cards import Cards, ranks
from fichead_net.rules.hand import losers
from fichead_net.seat.view import Controls, Event, Practising, Update
from fichead_net.ui.coaching import advice
from fichead_net.ui.solo import SoloHand, board_after, solo_view
from fichead_net.wire.messages import Notice

OPENING = "Everyone has the cards they had then, and bots play for the others."


def board_before(decision: Decision) -> Board:
    """The board before a decision, built up from the deal so that it holds nothing later."""
    closed = decision.closed
    board = Board.start(decision.names, decision.bots, closed.layout.game).await_move()
    for move in closed.moves[: decision.step]:
        board = board_after(board, move)
    return replace(board, closed=decision.hands[:-1], news=())


def view_before(decision: Decision) -> Practising:
    """What the player could see."""
    return solo_view(board_before(decision), decision.layout, decision.seat)


class SecondTry(SoloHand):
    """A past position to play again. The coach has a word on the first move."""

    title = "playing it again"

    def __init__(self, mistake: Mistake, pace: float, chosen: Cards | None = None) -> None:
        """`chosen` is a legal first move, if the player has settled on one already."""
        decision = mistake.decision
        rivals = frozenset(range(len(decision.names))) - {decision.seat}
        board = replace(board_before(decision), bots=rivals)
        moves = decision.closed.moves[: decision.step]
        super().__init__(board, decision.layout, moves, decision.seat, pace)
        self._mistake = mistake
        self._chosen = chosen
        self.first_move: Cards | None = None

    async def start(self, show: Callable[[Update], None]) -> Controls:
        controls = await super().start(show)
        if self._chosen is not None:
            self._play(self._chosen)
        return controls

    def _play(self, cards: Cards) -> None:
        if self.first_move is None:
            self.first_move = cards
            self._move(cards, Notice(verdict(self._mistake, cards)))
        else:
            self._move(cards)

    def _opening(self) -> list[Event]:
        return [Notice(OPENING)]

    def _rivals_move(self) -> Cards:
        return usual_move(self._layout.situation(self._layout.hand.turn))

    def _last_word(self, closed: Closed) -> str:
        lost_then = self._lost(self._mistake.decision.closed)
        if not self._lost(closed):
            ending = "which you lost in the game" if lost_then else "as you did in the game"
            return f"You got through the hand, {ending}."
        said = "You lost the hand again." if lost_then else "You lost the hand this time."
        if self.first_move is not None and is_best(self._mistake, self.first_move):
            said += " The best move gives the best odds, but it cannot save every deal."
        return said

    def _lost(self, closed: Closed) -> bool:
        return any(play.seat == self._seat for play in losers(closed.showdown))


def is_best(mistake: Mistake, move: Cards) -> bool:
    return ranks(move) == ranks(mistake.regret.better.move)


def is_right(mistake: Mistake, move: Cards) -> bool:
    """Whether the coach would let this move pass in a review."""
    option = coach.option_for(move, mistake.regret.options)
    if option is None:  # an exchange has too many moves to have weighed them all
        return coach.judge(mistake.decision.situation, move) is None
    return not coach.is_clearly_worse(option, mistake.regret.better)


def verdict(mistake: Mistake, move: Cards) -> str:
    """What the coach says of a second try, without giving the answer away."""
    regret = mistake.regret
    if is_best(mistake, move):
        reason = advice.why(mistake.decision.situation, move, regret.made.move)
        return f"Yes, that is the best move. It {reason}." if reason else "Yes, that is best."
    if ranks(move) == ranks(regret.made.move):
        return "That is what you did in the game. There is a better move."
    if is_right(mistake, move):
        return "That is close to the coach's choice."
    return "There is a better move than that."
