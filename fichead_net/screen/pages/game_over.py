"""The end of a game: the standings, the talk, and what to do next."""

from typing import NamedTuple

from fichead_net.board.board import Board
from fichead_net.orders import HostOrder
from fichead_net.reports import explanations
from fichead_net.rules.cards import show
from fichead_net.screen.pages.log_page import LOG_HINT
from fichead_net.screen.pages.state import Model, OpenMenu, TablePage
from fichead_net.screen.toolkit.keys import Char, Key, Press, RowClick
from fichead_net.screen.toolkit.paint import Line, Piece, beside, blank, exactly, rule, wrap
from fichead_net.screen.widgets.header import header
from fichead_net.screen.widgets.key_line import Hint, enter, escape
from fichead_net.screen.widgets.menu import cycle
from fichead_net.screen.widgets.podium import podium
from fichead_net.screen.widgets.scene import side_width, talk_pane
from fichead_net.seat.view import Plan, SeatRequest, View
from fichead_net.ui import commands, company, narration
from fichead_net.ui.actions import Action, LocalAction

ROOMY = 20  # lines


class Button(NamedTuple):
    """One thing to do next."""

    label: str
    action: Action


class GameOverPage(TablePage):
    """People are talking, or still typing a move, when a game ends.

    So whatever is typed is chat, and Enter presses no button until an arrow has chosen one.
    """

    def __init__(self, model: Model) -> None:
        self._model = model
        self._chosen: Button | None = None

    @property
    def _buttons(self) -> list[Button]:
        view = self._model.view
        buttons = []
        if self._model.hosting:
            buttons += [Button("Rematch", LocalAction.REMATCH), Button("Lobby", HostOrder.LOBBY)]
        elif view.plan is Plan.WATCH:
            buttons.append(Button("Play next", SeatRequest.SIT))
        elif view.seat is not None:
            buttons.append(Button("Ask for a rematch", LocalAction.REMATCH))
        return [*buttons, Button("Leave", LocalAction.LEAVE)]

    @property
    def is_typing(self) -> bool:
        return not self._model.chat.is_empty

    def press(self, press: Press) -> Action | OpenMenu | None:
        chat = self._model.chat
        chosen = self._chosen
        self._chosen = None
        match press:
            case Key.ESCAPE:
                return OpenMenu()
            case RowClick(label):
                return next((one.action for one in self._buttons if one.label == label), None)
            case Char(char) if chat.is_empty and commands.means(char, LocalAction.REVIEW):
                return LocalAction.REVIEW
            case Key.ENTER:
                return chosen.action if chosen else chat.send(self._model.view)
            case Key.RIGHT | Key.DOWN if chat.is_empty:
                self._chosen = cycle(self._buttons, chosen, 1) if chosen else self._buttons[0]
            case Key.LEFT | Key.UP if chat.is_empty:
                self._chosen = cycle(self._buttons, chosen, -1) if chosen else self._buttons[-1]
            case _:
                chat.editor.press(press)
        return None

    def paint(self, width: int, height: int) -> list[Line]:
        model = self._model
        view = model.view
        board = view.board
        assert board
        buttons = model.paint_entry(self._paint_buttons())
        keys = model.paint_keys(self._hints(), width)
        bottom = [*model.paint_message(width), model.paint_entry(model.chat.paint(width))]
        top = [header(view, board, width)]
        if height >= ROOMY:
            bottom += [rule(width), buttons, keys]
        else:
            bottom += [buttons, keys] if buttons else [keys]
        room = max(0, height - len(top) - len(bottom))
        side = side_width(width)
        middle = self._paint_result(board, width - side, room, is_roomy=height >= ROOMY)
        if side:
            middle = beside(middle, model.paint_side(side, room), width - side)
        return [*top, *middle, *bottom]

    def _paint_result(self, board: Board, width: int, height: int, *, is_roomy: bool) -> list[Line]:
        model = self._model
        view = model.view
        notes = _doubts(model, board, width)[: height // 3] + _next_game(view, width)
        notes += _afterword(view, board, width) if is_roomy else []
        talk = min(len(model.talk.entries), 2 if is_roomy else 1)
        least = 1 + (len(board.names) + 1) // 2  # the winner, and the standings in two columns
        result = podium(
            view, board, model.frame.cheer, width, max(least, height - len(notes) - talk)
        )
        middle = [*result, *notes]
        middle += talk_pane(model.talk.paint, width, height - len(middle))
        return exactly(middle, height)

    def _paint_buttons(self) -> Line:
        line = [blank(1)]
        for button in self._buttons:
            click = RowClick(button.label)
            if button == self._chosen:
                line.append(Piece(f"▸[ {button.label} ]", "plate", click))
            else:
                line.append(Piece(f" [ {button.label} ]", "", click))
            line.append(blank(1))
        return line

    def _hints(self) -> list[Hint]:
        if not self._model.chat.is_empty:
            return [enter("send"), escape("menu")]
        if self._chosen:
            return [Hint("←→", "move"), enter("choose"), escape("menu")]
        what_next = Hint("←→", "what next", Key.RIGHT)
        review = self._model.review_key
        return [Hint("type", "to chat"), *review, LOG_HINT, what_next, escape("menu")]


def _doubts(model: Model, board: Board, width: int) -> list[Line]:
    """What the result rests on, other than the players' own signatures."""
    room = model.view.room
    warnings = model.warnings[room.game if room else None]
    said = [explanations.hosts_word(board), *narration.warnings_given(warnings)]
    words = " ".join(said).strip()
    return wrap(words, width, "doubt") if words else []


def _next_game(view: View, width: int) -> list[Line]:
    onlookers = company.onlookers(view.room) if view.room else []
    words = " ".join([company.own_place(view), *onlookers, *company.call_offs(view.call_offs)])
    return wrap(words.strip(), width, "note")[:2] if words else []


def _afterword(view: View, board: Board, width: int) -> list[Line]:
    lines = []
    if board.results and board.results[-1].after.winners:
        loss = narration.Narrator(board.names, view.seat).loss(board.results[-1])
        lines += wrap(loss, width)
    if view.history and narration.has_company(view):
        mark = show(view.history.closing_mark)
        lines += wrap(f"Closing mark: {mark}. Read it aloud: all should match.", width, "note")
    if view.by_ssh:
        no_copy = "You have no copy of this game. Anyone who installed Fichead has one."
        lines += wrap(no_copy, width, "faint")
    return lines
