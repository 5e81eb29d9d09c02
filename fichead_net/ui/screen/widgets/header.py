"""The top line of a game: which hand it is, and how much of it has been checked."""

from fichead_net.board.board import Board
from fichead_net.seat.view import View
from fichead_net.ui.screen.paint import Line, Piece, cells, spread, text, title
from fichead_net.ui.screen.widgets import players


def header(view: View, board: Board, width: int) -> Line:
    if not view.history:
        return title("the lesson", text("a practice hand", "faint"), width)
    closed = players.showdown(board)
    number = closed.number if closed else board.hand.number
    where = "game over" if view.over else f"hand {number}"
    right = [checks(board, by_ssh=view.by_ssh)]
    in_full = f"{where} · {view.history.opening.deal} deal"
    if len(in_full) + cells(right) + 3 < width:
        return title(in_full, right, width)
    return spread(text(f" {where}"), right, width)


def checks(board: Board, *, by_ssh: bool) -> Piece:
    """What this computer has proved of the game so far."""
    doubtful = [str(one.number) for one in board.closed if not one.proven]
    if doubtful:
        hands = "hands" if len(doubtful) > 1 else "hand"
        return Piece(f"? {hands} {', '.join(doubtful)} unproven", "doubt strong")
    if any(finding.doubt for finding in board.findings):
        which = "this hand" if board.hand_number else "a void hand"
        return Piece(f"? {which} is unproven", "doubt strong")
    done = len(board.closed)
    if done:
        hands = "hand 1" if done == 1 else f"hands 1–{done}"
        if by_ssh:  # the tick stands for one's own check
            return Piece(f"{hands} fair, says the host", "faint")
        return Piece(f"✓ {hands} verified fair", "good")
    if board.game.winners:
        return Piece("no hand was finished", "faint")
    return Piece("no hand to check yet", "faint")
