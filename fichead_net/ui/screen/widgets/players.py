"""The players' rows: whose turn, the scores, and the trick."""

from math import ceil

from fichead_net.board.board import Board, Stage
from fichead_net.board.news import Closed
from fichead_net.rules.cards import show
from fichead_net.rules.game import OUT_AT
from fichead_net.rules.hand import Phase, Trick, losers
from fichead_net.seat.view import View
from fichead_net.ui.screen.paint import Line, Piece, beside, blank, cells, clip, fit, text

NEARLY_OUT = OUT_AT - 10  # one court card from going out


def in_play(board: Board) -> bool:
    """Whether the cards of `board.hand` have been dealt."""
    if board.stage is Stage.KEYS:  # a blind deal's, which come both for the deal and for each draw
        return bool(board.steps)
    return board.stage in (Stage.MOVE, Stage.CLOSE)


def showdown(board: Board) -> Closed | None:
    """The last hand stays on show until the next is dealt."""
    return board.closed[-1] if board.closed and not in_play(board) else None


def seconds_left(view: View, seat: int, now: float) -> int | None:
    """None if the seat is not being timed."""
    if seat not in view.deadlines or not view.connected:
        return None
    return max(0, ceil(view.deadlines[seat] - now))


def clock(seconds: int) -> str:
    """
    >>> clock(62)
    '1:02'
    """
    return f"{seconds // 60}:{seconds % 60:02}"


def score_bar(score: int, width: int) -> Line:
    if score >= OUT_AT:
        style = "faint"
    elif score >= NEARLY_OUT:
        style = "red"
    else:
        style = "note"
    full = min(width, ceil(score * width / OUT_AT))
    return [Piece("▇" * full, style), Piece("·" * (width - full), "faint")]


def rows(view: View, board: Board, width: int, now: float) -> list[Line]:
    """A line of headings, and one for each seat."""
    names = [_name(view, board, seat) for seat in range(len(board.names))]
    column = min(max(8, *map(cells, names)), width // 5) + 1
    bar = _bar_width(width - column)
    score_heading = "score" if bar else "pts"
    headings = f"{score_heading:<{bar + 4}}cards  {_heading(board)}"
    lines = [clip([blank(3 + column), Piece(headings, "faint")], width)]
    for seat, score in enumerate(board.game.scores):
        dealt_in = seat in board.hand.order and in_play(board)
        held = board.hand.held_by(seat) if dealt_in else ""
        cards, tag = _laid(board, seat)
        line = [
            Piece(" ▸ " if _on_turn(board, seat) else "   ", "turn"),
            *fit(clip(names[seat], column - 1), column),
            *score_bar(score, bar),
            Piece(f"{score:>3}", "strong"),
            Piece(f"{held:>5}   "),
            *fit(cards, max(10, cells(cards) + 1)),
        ]
        notes = [tag, _note(view, board, seat, now)]
        lines.append(_with_notes(line, notes, Piece(" · ", "faint"), width))
    return lines


def brief_rows(view: View, board: Board, width: int, height: int, now: float) -> list[Line]:
    """For a small window: no bars, and two columns if need be."""
    split = len(board.names) > height
    column = width // 2 if split else width
    lines = []
    for seat, score in enumerate(board.game.scores):
        cards, tag = _laid(board, seat)
        line = [
            Piece("▸" if _on_turn(board, seat) else " ", "turn"),
            *fit(_name(view, board, seat)[:1], 6 if split else 10),
            Piece(f"{score:>3} ", "strong"),
        ]
        if cards:
            line = clip([*line, *cards, blank(1)], column)
        lines.append(_with_notes(line, [tag, _note(view, board, seat, now)], blank(1), column))
    if not split:
        return lines
    half = ceil(len(lines) / 2)
    return beside(lines[:half], lines[half:], column)


def _with_notes(line: Line, notes: list[Piece | None], between: Piece, width: int) -> Line:
    """With as many of the notes as there is room for whole."""
    gap: Line = []
    for note in notes:
        if note and cells([*line, *gap, note]) <= width:
            line = [*line, *gap, note]
            gap = [between]
    return line


def _bar_width(room: int) -> int:
    if room >= 66:
        return OUT_AT
    return OUT_AT // 2 if room >= 50 else 0


def _on_turn(board: Board, seat: int) -> bool:
    return board.stage is Stage.MOVE and board.hand.turn == seat


def _name(view: View, board: Board, seat: int) -> Line:
    if _on_turn(board, seat):
        style = "turn"
    elif seat in board.game.live:
        style = ""
    else:
        style = "faint"
    line = [Piece("You" if seat == view.seat else board.names[seat], style)]
    if seat in board.bots:
        line.append(Piece(" bot", "faint"))
    return line


def _heading(board: Board) -> str:
    hand = board.hand
    if not in_play(board):
        return "last cards" if board.closed else ""
    if hand.trick:
        return "this trick"
    if hand.tricks:
        return "trick just played"
    return f"exchange · {hand.stock} in the stock"


def _trick_on_show(board: Board) -> Trick | None:
    if closed := showdown(board):
        return closed.showdown
    hand = board.hand
    if hand.trick or not hand.tricks:
        return hand.trick
    return hand.tricks[-1]


def _laid(board: Board, seat: int) -> tuple[Line, Piece | None]:
    """What the seat has put on the table, and a word about it."""
    trick = _trick_on_show(board)
    if trick is None:
        return _exchange(board, seat), None
    play = next((play for play in trick.plays if play.seat == seat), None)
    if play is None:
        return [], None
    cards = text(show(play.cards), "strong" if play is trick.best else "")
    if closed := showdown(board):
        lost = play in losers(trick)
        return cards, Piece(f"loses +{closed.after.size}", "bad") if lost else None
    if play is trick.best:
        return cards, Piece("to beat" if board.hand.trick else "took it", "good strong")
    if play is trick.plays[0]:
        return cards, Piece("led", "faint")
    return cards, None


def _exchange(board: Board, seat: int) -> Line:
    style = "" if board.hand.phase is Phase.EXCHANGE else "faint"
    for exchange in board.hand.exchanges:
        if exchange.seat == seat:
            return text(f"swapped {exchange.count}" if exchange.count else "kept", style)
    return []


def _note(view: View, board: Board, seat: int, now: float) -> Piece | None:
    """The one thing that most needs saying about a seat."""
    member = view.member(seat)
    left = seconds_left(view, seat, now)
    if seat not in board.game.live:
        return Piece("out", "bad")
    if seat in board.leaving:
        return Piece("leaving", "doubt")
    if member and member.away:
        return Piece("away" if left is None else f"away {clock(left)}", "doubt")
    if left is not None:
        return Piece(clock(left), "turn")
    if seat == board.hand.dealer and board.stage is not Stage.DRAW:
        return Piece("dealer", "faint")
    return None
