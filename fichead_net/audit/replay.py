"""Playing a hand again with every card known."""

from collections.abc import Iterator, Sequence

from fichead_net.audit.board import Board, Fault
from fichead_net.audit.news import Closed
from fichead_net.rules.cards import Cards, show, without
from fichead_net.rules.layout import Layout
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError


def replay(board: Board, deck: Cards, discards: Sequence[Cards], *, host_saw: bool) -> Board:
    """Check every move of the hand, and close it. A host that saw the cards answers for them."""
    layout = Layout.deal(board.game, deck)
    moves = [*discards, *(step.cards for step in board.steps[len(discards) :])]
    for step, move in zip(board.steps, moves, strict=True):
        before, name = layout, board.names[step.seat]
        try:
            layout = layout.move(move)
        except IllegalMoveError:
            wrong = _what_is_wrong(before.situation(step.seat), move)
        else:
            if not step.stand_in or move == before.situation(step.seat).stand_in_move():
                continue
            wrong = f"put down {show(move) or 'nothing'} as a stand-in move, which it is not"
        if host_saw:
            raise Fault(board.hand.number, f"the host recorded that {name} {wrong}.")
        raise Fault(board.hand.number, f"{name} {wrong}.", step.seat)
    return board.close(layout, moves)


def _what_is_wrong(situation: Situation, move: Cards) -> str:
    did = f"{'discarded' if situation.exchanging else 'played'} {show(move)}"
    if missing := without(move, situation.holding):
        return f"{did}, though the agreed shuffle did not put {show(missing)} in that hand"
    return f"{did} from {show(situation.holding)}, which the rules forbid"


def layouts(closed: Closed) -> Iterator[Layout]:
    """A closed hand as it was dealt, and after each move."""
    layout = Layout.deal(closed.layout.game, closed.layout.deck)
    yield layout
    for move in closed.moves:
        layout = layout.move(move)
        yield layout
