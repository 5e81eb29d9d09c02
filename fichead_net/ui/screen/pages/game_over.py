"""The end of a game: the standings, the talk, and what to do next."""

from typing import NamedTuple

from fichead_net.board.board import Board
from fichead_net.rules.cards import show
from fichead_net.rules.game import OUT_AT
from fichead_net.seat.view import Plan, View, Wish
from fichead_net.ui import company, narration
from fichead_net.ui.intents import Do, Intent
from fichead_net.ui.reports import explanations
from fichead_net.ui.screen.keys import Key, Press, RowClick
from fichead_net.ui.screen.model import Model, OpenMenu, TablePage
from fichead_net.ui.screen.paint import Line, Piece, blank, cells, clip, fit, rule, text, wrap
from fichead_net.ui.screen.widgets.header import header
from fichead_net.ui.screen.widgets.key_line import Hint, enter, escape
from fichead_net.ui.screen.widgets.menu import cycle
from fichead_net.ui.screen.widgets.places import score_bar
from fichead_net.wire.orders import Call


class Button(NamedTuple):
    """One thing to do next."""

    label: str
    intent: Intent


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
            buttons += [Button("Rematch", Do.REMATCH), Button("Lobby", Call.LOBBY)]
        elif view.plan is Plan.WATCH:
            buttons.append(Button("Play next", Wish.SIT))
        elif view.seat is not None:
            buttons.append(Button("Ask for a rematch", Do.REMATCH))
        return [*buttons, Button("Leave", Do.LEAVE)]

    def press(self, press: Press) -> Intent | OpenMenu | None:
        chat = self._model.chat
        chosen = self._chosen
        self._chosen = None
        match press:
            case Key.ESCAPE:
                return OpenMenu()
            case RowClick(label):
                return next((one.intent for one in self._buttons if one.label == label), None)
            case Key.ENTER:
                return chosen.intent if chosen else chat.send(self._model.view)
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
        winners = narration.Narrator(board.names, view.seat).says(board.game.winners, "wins", "win")
        headline = wrap(f"{winners}!", width, "good strong")
        standings = _standings(view, board, width)
        doubts = _doubts(model, board, width)
        next_game = _next_game(view, width)

        bottom = [*model.paint_message(width), model.paint_entry(model.chat.paint(width))]
        buttons = model.paint_entry(self._paint_buttons())
        keys = model.paint_keys(self._hints(), width)
        if height >= 17 + len(standings) + len(doubts) + len(next_game):
            top = [header(view, board, width), rule(width), *doubts, [], *headline, []]
            top += [*standings, [], *next_game, *_afterword(view, width), rule(width)]
            bottom += [rule(width), buttons, keys]
        else:
            top = [header(view, board, width), *doubts[: height // 4], *headline, *standings]
            top += next_game
            bottom.append(buttons or keys)
            if buttons and height > len(top) + len(bottom):
                bottom.append(keys)
        room = max(0, height - len(bottom))
        return (top + model.log.paint(width, room - len(top)))[:room] + bottom

    def _paint_buttons(self) -> Line:
        line = [blank(1)]
        for button in self._buttons:
            click = RowClick(button.label)
            if button == self._chosen:
                line.append(Piece(f"▸[ {button.label} ] ", "turn", click))
            else:
                line.append(Piece(f" [ {button.label} ] ", "", click))
        return line

    def _hints(self) -> list[Hint]:
        if not self._model.chat.is_empty:
            return [enter("send"), escape("menu")]
        if self._chosen:
            return [Hint("←→", "move"), enter("choose"), escape("menu")]
        return [Hint("type", "to chat"), Hint("←→", "what next", Key.RIGHT), escape("menu")]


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


def _afterword(view: View, width: int) -> list[Line]:
    if view.history is None:
        return []
    mark = f"Closing mark: {show(view.history.closing_mark)}. All should see the same."
    replay = "Past games, on the start screen, can replay it or check it again."
    if view.by_ssh:
        replay = "You have no copy of this game. Anyone who installed Fichead has one."
    return [*wrap(mark, width), *wrap(replay, width, "faint")]


def _standings(view: View, board: Board, width: int) -> list[Line]:
    who = narration.Narrator(board.names, view.seat).who
    seats = board.standings()
    column = min(width // 4, max(cells(text(who(seat))) for seat in seats))
    wide = width >= 70
    lines = []
    for place, seat in enumerate(seats, 1):
        won = seat in board.game.winners
        score = board.game.scores[seat]
        name = Piece(who(seat), "strong" if won else "")
        line = [Piece(f"  {1 if won else place}  "), *fit(clip([name], column), column + 2)]
        if wide:
            line += score_bar(score, OUT_AT if width - column >= 72 else OUT_AT // 2)
        line.append(Piece(f"{score:>3}", "strong"))
        if wide:
            line.append(Piece(f"  {_fate(board, seat):<16}", "faint"))
        member = view.member(seat)
        if member and member.wins:
            line.append(_tally(member.wins, width - cells(line)))
        lines.append(line)
    return lines


def _tally(wins: int, room: int) -> Piece:
    short = " 1 win" if wins == 1 else f" {wins} wins"
    in_full = f"{short} this evening"
    return Piece(in_full if len(in_full) <= room else short)


def _fate(board: Board, seat: int) -> str:
    if seat in board.leaving:
        return "gave up the seat"
    for closed in board.closed:
        if seat not in closed.after.live:
            return f"out in hand {closed.number}"
    return ""
