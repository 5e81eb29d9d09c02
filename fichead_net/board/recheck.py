"""Playing a hand again with every card known, to check what could not be checked at the time."""

from collections.abc import Iterator, Sequence

from fichead_net.board.board import Board, Step
from fichead_net.board.findings import Code, Fault
from fichead_net.board.news import Closed
from fichead_net.rules.cards import Cards, show, without
from fichead_net.rules.layout import Layout
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError


def recheck_hand(board: Board, deck: Cards, discards: Sequence[Cards], *, host_saw: bool) -> Board:
    """Check every move of the hand, and close it. If `host_saw`, a bad move is the host's fault."""

    def fault(step: Step, wrong: str) -> Fault:
        name = board.names[step.seat]
        number = board.hand.number
        if host_saw or step.seat in board.held:
            return Fault(Code.ILLEGAL_MOVE, number, f"the host recorded that {name} {wrong}.")
        return board.cheat(step.seat, Code.ILLEGAL_MOVE, wrong)

    plays = [step.cards for step in board.steps[len(discards) :]]
    moves = [*discards, *plays]
    layout = Layout.deal(board.game, deck)
    for step, move in zip(board.steps, moves, strict=True):
        before = layout
        try:
            layout = layout.move(move)
        except IllegalMoveError:
            raise fault(step, _what_is_wrong(before.situation(step.seat), move)) from None
        if step.stand_in and move != before.situation(step.seat).stand_in_move():
            cards = show(move) or "nothing"
            raise fault(step, f"put down {cards} as a stand-in move, which it is not")
    return board.close(layout, moves)


def layouts(closed: Closed) -> Iterator[Layout]:
    """A closed hand as it was dealt, and after each move."""
    layout = Layout.deal(closed.layout.game, closed.layout.deck)
    yield layout
    for move in closed.moves:
        layout = layout.move(move)
        yield layout


def _what_is_wrong(situation: Situation, move: Cards) -> str:
    verb = "discarded" if situation.exchanging else "played"
    did = f"{verb} {show(move)}"
    if missing := without(move, situation.holding):
        return f"{did}, though the agreed shuffle did not put {show(missing)} in that hand"
    return f"{did} from {show(situation.holding)}, which the rules forbid"
