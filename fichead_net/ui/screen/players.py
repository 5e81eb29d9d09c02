"""The players' rows: whose turn, the scores, and the trick."""

from math import ceil

from fichead_net.board.board import Board, Stage
from fichead_net.board.news import Closed
from fichead_net.rules.cards import show
from fichead_net.rules.game import OUT_AT
from fichead_net.rules.hand import Phase, losers
from fichead_net.seat.view import View
from fichead_net.ui.screen.paint import Line, Piece, beside, cells, clip, fit, text

NEARLY_OUT = OUT_AT - 10  # one court card from going out


def in_play(board: Board) -> bool:
    """Whether the cards of `board.hand` have been dealt."""
    return board.stage in (Stage.MOVE, Stage.CLOSE) or (
        board.stage is Stage.KEYS and bool(board.steps)
    )


def showdown(board: Board) -> Closed | None:
    """The last hand stays on show until the next is dealt."""
    return board.closed[-1] if board.closed and not in_play(board) else None


def clock(view: View, seat: int, now: float) -> str:
    if seat not in view.deadlines or not view.connected:
        return ""
    minutes, seconds = divmod(max(0, ceil(view.deadlines[seat] - now)), 60)
    return f"{minutes}:{seconds:02}"


def score_bar(score: int, width: int) -> Line:
    full = min(width, ceil(score * width / OUT_AT))
    style = "faint" if score >= OUT_AT else "red" if score >= NEARLY_OUT else "note"
    return [Piece("▇" * full, style), Piece("·" * (width - full), "faint")]


def rows(view: View, board: Board, width: int, now: float) -> list[Line]:
    seats = range(len(board.names))
    names = [_name(view, board, seat) for seat in seats]
    column = min(max(8, *map(cells, names)), width // 5) + 1
    bar = OUT_AT if width - column >= 66 else OUT_AT // 2 if width - column >= 50 else 0
    heads = f"{'':{3 + column}}{'score' if bar else 'pts':<{bar + 4}}cards  {_heading(board)}"
    lines = [[Piece(heads, "faint")]]
    for seat in seats:
        score, live = board.game.scores[seat], seat in board.hand.order and in_play(board)
        cards, tag = _laid(board, seat)
        notes = [note for note in [tag, *_notes(view, board, seat, now)] if note.text]
        lines.append(
            [
                _pointer(board, seat),
                *fit(clip(names[seat], column - 1), column),
                *score_bar(score, bar),
                Piece(f"{score:>3}", "strong"),
                Piece(f"{board.hand.held_by(seat) if live else '':>5}   "),
                *fit(cards, max(10, cells(cards) + 1)),
                *[piece for note in notes for piece in (Piece(" · ", "faint"), note)][1:],
            ]
        )
    return lines


def brief_rows(view: View, board: Board, width: int, height: int, now: float) -> list[Line]:
    """For a small window: no bars, and two columns if need be."""
    split = len(board.names) > height
    column = width // 2 if split else width
    lines = []
    for seat, score in enumerate(board.game.scores):
        cards, tag = _laid(board, seat)
        note = next(iter(_notes(view, board, seat, now)), Piece(""))
        name = fit(_name(view, board, seat)[:1], 6 if split else 10)
        rest = [*cards, Piece(" " * bool(cards)), tag, Piece(" " * bool(tag.text)), note]
        pointer = _pointer(board, seat)
        line = [pointer._replace(text=pointer.text[1]), *name, Piece(f"{score:>3} ", "strong")]
        lines.append(line + rest)
    half = ceil(len(lines) / 2)
    return beside(lines[:half], lines[half:], column) if split else lines


def _pointer(board: Board, seat: int) -> Piece:
    return Piece(" ▸ " if board.stage is Stage.MOVE and board.hand.turn == seat else "   ", "turn")


def _name(view: View, board: Board, seat: int) -> Line:
    on_turn = board.stage is Stage.MOVE and board.hand.turn == seat
    style = "turn" if on_turn else "" if seat in board.game.live else "faint"
    name = Piece("You" if seat == view.seat else board.names[seat], style)
    return [name, Piece(" bot" * (seat in board.bots), "faint")]


def _heading(board: Board) -> str:
    hand = board.hand
    if not in_play(board):
        return "last cards" * bool(board.closed)
    if hand.trick or hand.tricks:
        return "this trick" if hand.trick else "trick just played"
    return f"exchange · {hand.stock} in the stock"


def _laid(board: Board, seat: int) -> tuple[Line, Piece]:
    """What the seat has put on the table, and a word about it."""
    hand, closed = board.hand, showdown(board)
    trick = closed.showdown if closed else hand.trick or next(reversed(hand.tricks), None)
    if trick is None or not (closed or in_play(board)):
        counts = [one.count for one in hand.exchanges if one.seat == seat and in_play(board)]
        did = "".join(f"swapped {count}" if count else "kept" for count in counts)
        return text(did, "" if hand.phase is Phase.EXCHANGE else "faint"), Piece("")
    play = next((play for play in trick.plays if play.seat == seat), None)
    if play is None:
        return [], Piece("")
    if closed:
        tag = Piece(f"loses +{closed.after.size}" * (play in losers(trick)), "bad")
    elif play is trick.best:
        tag = Piece("to beat" if hand.trick else "took it", "good strong")
    else:
        tag = Piece("led" * (play is trick.plays[0]), "faint")
    return text(show(play.cards), "strong" * (play is trick.best)), tag


def _notes(view: View, board: Board, seat: int, now: float) -> list[Piece]:
    member, left = view.member(seat), clock(view, seat, now)
    if seat not in board.game.live:
        return [Piece("out", "bad")]
    if seat in board.leaving:
        return [Piece("leaving", "doubt")]
    if member and member.away:
        return [Piece(f"away {left}".strip(), "doubt")]
    if left:
        return [Piece(left, "turn")]
    return [Piece("dealer", "faint")] * (
        seat == board.hand.dealer and board.stage is not Stage.DRAW
    )
