"""The table during a game, laid out for the window's size."""

import time

from msgspec import Struct

from fichead_net.board.board import Board, Stage
from fichead_net.board.news import Drew
from fichead_net.rules.cards import show
from fichead_net.rules.hand import Phase, losers
from fichead_net.seat.view import View
from fichead_net.text import listing
from fichead_net.ui import narration
from fichead_net.ui.screen import cards, players
from fichead_net.ui.screen.cards import Face
from fichead_net.ui.screen.log import Log
from fichead_net.ui.screen.paint import (
    Line,
    Piece,
    beside,
    cells,
    clip,
    exactly,
    fit,
    rule,
    spread,
    text,
    title,
    wrap,
)

SIDE = 34  # the score sheet's width, where there is room for it


class Scene(Struct, frozen=True):
    view: View
    board: Board
    log: Log
    faces: list[Face]
    drew: Drew | None
    message: Piece | None  # said in place of the usual line
    entry: Line
    keys: Line


def paint(scene: Scene, width: int, height: int) -> list[Line]:
    view, board, now = scene.view, scene.board, time.monotonic()
    message = scene.message or status(scene, now)
    said = wrap(message.text, width, message.style)
    if width < 56 or height < 15 + len(board.names):
        return _small(scene, said, width, height, now)
    side = SIDE if width >= 80 + SIDE else 0
    seats = players.rows(view, board, width - side, now)
    tall = 8 if height >= 26 + len(seats) else 5
    bottom = [
        rule(width),
        *exactly(said, max(2, len(said))),
        *exactly(_cards(scene, width, tall), tall),
        scene.entry,
        *[rule(width)] * (height >= 18 + len(seats)),
        scene.keys,
    ]
    room = height - len(bottom) - 2
    middle = [*seats, mark_rule(view, width - side)]
    middle += scene.log.paint(width - side, room - len(middle))
    if side:
        middle = beside(middle, _score_sheet(view, board, room), width - side)
    return [header(view, board, width), rule(width), *exactly(middle, room), *bottom]


def _small(scene: Scene, said: list[Line], width: int, height: int, now: float) -> list[Line]:
    view, board = scene.view, scene.board
    hand = cards.fan(scene.faces, width, 1) if scene.faces else []
    bottom = [*said[:3], *hand, scene.entry, *[scene.keys] * (height > 10)]
    room = height - len(bottom) - 1
    seats = players.brief_rows(view, board, width, room - 1, now)[: max(0, room)]
    return [header(view, board, width), *seats, *scene.log.paint(width, room - len(seats)), *bottom]


def header(view: View, board: Board, width: int) -> Line:
    closed = players.showdown(board)
    where = f"hand {closed.number if closed else board.hand.number}"
    where = "game over" if view.over else where
    if not view.history:
        return title("the lesson", text("a practice hand", "faint"), width)
    checks = narration.checks(board)
    right = text(checks, {"✓": "good", "?": "doubt strong"}.get(checks[0], "faint"))
    deal = f"{where} · {view.history.opening.deal} deal"
    lefts = [title(deal, [], width), text(f" {deal}"), text(f" {where}")]
    return spread(
        next((one for one in lefts if cells(one + right) + 2 < width), lefts[-1]), right, width
    )


def mark_rule(view: View, width: int) -> Line:
    mark = view.history.charter.mark if view.history else ()
    label = text(f" table mark {show(mark)} ", "faint")
    if not mark or cells(label) + 6 > width:
        return rule(width)
    return [*rule(width - cells(label) - 2), *label, Piece("──", "faint")]


def status(scene: Scene, now: float) -> Piece:
    view, board = scene.view, scene.board
    narrator, hand = narration.Narrator(board.names, view.seat), board.hand
    if not view.connected:
        return Piece(narration.OUT_OF_REACH, "bad")
    if view.room and view.room.paused:
        hosting = any(one.host and one.name == view.name for one in view.room.members)
        how = "Press esc to carry on." if hosting else "The host can carry on."
        return Piece(f"The game is paused. {how}", "doubt strong")
    if view.my_turn and view.situation and view.seat is not None:
        left = players.clock(view, view.seat, now)
        return Piece(narration.prompt(view.situation) + f" {left} left." * bool(left), "turn")
    away = [seat for seat in board.waiting_for if (one := view.member(seat)) and one.away]
    if away and (left := players.clock(view, away[0], now)) not in ("", "0:00"):
        names = listing(board.names[seat] for seat in away)
        return Piece(f"Waiting {left} for {names} to come back.", "doubt")
    if closed := players.showdown(board):
        return Piece(narrator.loss(closed), "strong")
    if scene.drew and board.stage is Stage.SHUFFLE:
        return Piece(narrator.tell(scene.drew)[0], "strong")
    watching = "" if view.playing else "Watching. " if view.seat is None else "You are out. "
    if board.stage is Stage.MOVE and hand.turn != view.seat:
        doing = "swap" if hand.phase is Phase.EXCHANGE else "play" if hand.trick else "lead"
        return Piece(f"{watching}Waiting for {board.names[hand.turn]} to {doing}.")
    if board.stage is Stage.CLOSE:
        return Piece("The last trick: the highest card loses.", "strong")
    return Piece(watching if players.in_play(board) else "Everyone is adding to the shuffle…")


def _cards(scene: Scene, width: int, height: int) -> list[Line]:
    board, who = scene.board, narration.Narrator(scene.board.names, scene.view.seat).who
    if scene.faces:
        return cards.fan(scene.faces, width, height)
    if closed := players.showdown(board):
        plays, counted = closed.showdown.plays, [play.seat for play in losers(closed.showdown)]
    elif scene.drew and not players.in_play(board):
        plays, counted = scene.drew.rounds[-1], [scene.drew.dealer]
    elif trick := board.hand.trick:
        return cards.fan([Face(card) for card in trick.best.cards], width, height)
    else:
        return []
    shown = [
        (who(seat), held[0], seat in counted)
        for seat, held in sorted((p.seat, p.cards) for p in plays)
    ]
    return cards.line_up(shown, width, height)


def _score_sheet(view: View, board: Board, height: int) -> list[Line]:
    who, lines = narration.Narrator(board.names, view.seat).who, []
    for closed in board.closed:
        for play in losers(closed.showdown):
            lines.append(
                [
                    Piece(f"{closed.number:>4}  "),
                    *fit(clip([Piece(who(play.seat))], 13), 14),
                    *fit(text(show(play.cards)), 4),
                    Piece(f"{closed.after.scores[play.seat]:>3}  "),
                    Piece("✓", "good") if closed.proven else Piece("?", "doubt"),
                ]
            )
    heads = [Piece(f"hand  {'lost by':<14}card pts", "faint")]
    sheet = exactly([heads, *lines[max(0, len(lines) + 1 - height) :]], height)
    return [[Piece("│ ", "faint"), *line] for line in sheet]
