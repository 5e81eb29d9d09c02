"""Before a game: reaching the table, and then the lobby."""

import time
from collections.abc import Sequence
from enum import Enum, auto

from fichead_net.options import Route
from fichead_net.reports import account as words
from fichead_net.screen.pages.state import OpenMenu, ScreenState, TablePage
from fichead_net.screen.toolkit.keys import Char, Key, Press, RowClick
from fichead_net.screen.toolkit.paint import (
    Line,
    Piece,
    beside,
    cells,
    centre,
    clip,
    exactly,
    heading,
    inset,
    midway,
    rule,
    text,
    title,
    wrap,
)
from fichead_net.screen.widgets import qr, seating
from fichead_net.screen.widgets.bars import Hint, enter, escape, hotkey
from fichead_net.screen.widgets.log import Log
from fichead_net.screen.widgets.menu import Menu
from fichead_net.seat.view import Update, View
from fichead_net.text import listing
from fichead_net.ui import commands, company, invitations, league, readiness
from fichead_net.ui.actions import Action, LocalAction, Manual
from fichead_net.ui.forms import Row
from fichead_net.ui.model.menus import LobbyMenu
from fichead_net.ui.model.words import Words
from fichead_net.ui.options import terms_in_words
from fichead_net.wire.messages import Room

WIDEST = 100  # cells, in the middle of a wider window
TALL = 40  # lines, from which the seats are laid out in a row
PEOPLE_WIDTH = 38
COLUMNS_HEIGHT = 9  # at the least
BESIDE_THE_COLUMNS = 7  # lines kept for the dividers, the row's help and a little talk
BESIDE_A_CODE = 40  # columns, at the least
ABOUT_BESIDE_A_CODE = 3  # lines
SEE_TABLE = "type /table"  # for what is too long to be shown unbroken
CHANGING_PLACE = "Press esc to sit, stand or change your name."


class LobbyFocus(Enum):
    """What Enter acts on. Typing moves it to the chat; an arrow or a bare Enter moves it back."""

    CHOICES = auto()
    CHAT = auto()


class LobbyPage(TablePage):
    """The lobby. Whatever is typed is chat, and the host also has a menu."""

    def __init__(self, model: ScreenState) -> None:
        self._model = model
        self._menu = Menu(self._rows)
        self._choices_on_offer = LobbyMenu()
        self._focus = LobbyFocus.CHOICES if model.view.host else LobbyFocus.CHAT
        self._terms = Log(self._terms_in_one)  # for a guest whose window cannot hold them all

    @property
    def _room(self) -> Room:
        assert self._model.view.room
        return self._model.view.room

    @property
    def _roll_call(self) -> str:
        return readiness.in_words(self._model.view, time.monotonic())

    @property
    def _tables(self) -> list[str]:
        return [*words.standings(self._model.view.account), *league.in_words(self._room.league)]

    def hear(self, before: View, update: Update) -> None:
        if before.board:  # a second press of the Enter that led here must not start a game
            self._focus = LobbyFocus.CHAT

    def press(self, press: Press) -> Action | OpenMenu | None:
        model = self._model
        if press is Key.ESCAPE:
            return OpenMenu()
        if isinstance(press, Char) and model.chat.is_empty:
            command = commands.for_key(press.text)
            if command and command.means is Manual.RULES:
                return Manual.RULES
        if model.view.host and self._is_for_the_menu(press):
            only_wakes_it = press is Key.ENTER and self._focus is LobbyFocus.CHAT
            self._focus = LobbyFocus.CHOICES
            return None if only_wakes_it else self._menu.press(press)
        if press is Key.ENTER and model.chat.is_empty:
            return next((answer.action for answer in readiness.toggle(model.view)), None)
        if press is Key.ENTER:
            self._focus = LobbyFocus.CHAT
            return model.chat.send()
        model.chat.editor.press(press)
        if not model.chat.is_empty:
            self._focus = LobbyFocus.CHAT
        return None

    def scroll(self, press: Press) -> None:
        self._terms.scroll(1 if press is Key.PAGE_UP else -1)
        if self._menu.is_cut:
            self._focus = LobbyFocus.CHOICES if self._model.chat.is_empty else LobbyFocus.CHAT
            self._menu.press(press)

    def _is_for_the_menu(self, press: Press) -> bool:
        if isinstance(press, RowClick) or press in (Key.UP, Key.DOWN):
            return True
        return press in (Key.LEFT, Key.RIGHT, Key.ENTER) and self._model.chat.is_empty

    def _rows(self) -> list[Row[Action]]:
        return self._choices_on_offer.rows(self._model.view)

    def _terms_in_one(self) -> list[Words]:
        return [Words(" ".join(terms_in_words(self._room.terms, self._model.view)))]

    @property
    def _addresses(self) -> Sequence[tuple[str, str]]:
        host = self._model.view.host
        return host.addresses if host else ()

    def paint(self, width: int, height: int) -> list[Line]:
        model = self._model
        room = self._room
        column = min(width, WIDEST)
        bottom = [*model.paint_message(column), model.paint_entry(model.chat.paint(column))]
        space = max(0, height - len(bottom) - 2)  # less the title and the keys
        if code := self._code_that_fits(column, space):
            body = self._paint_beside(code, column, space)
        elif width < 70 or height < 22:
            body = self._paint_small(column, space - 1)
        elif width >= WIDEST and height >= TALL:
            body = self._paint_tall(column, space)
        else:
            body = self._paint_large(column, space)
        body += model.talk_pane.paint(column, space - len(body))
        seats = f"{len(room.members)} of {room.terms.capacity} seats taken"
        return [
            title("lobby", text(seats, "faint"), width),
            *inset(body[:space] + bottom, column, width),
            model.paint_keys(self._hints(), width),
        ]

    def _code_that_fits(self, width: int, height: int) -> list[Line]:
        """The QR code for phones. Empty if they are off, or it would not scan."""
        phones = self._model.view.invitation(Route.PHONE)
        code = qr.for_phones(phones) if phones and self._model.draws_codes else []
        fits = code and len(code) <= height and cells(code[0]) + BESIDE_A_CODE <= width
        return code if fits else []

    def _paint_beside(self, code: list[Line], width: int, height: int) -> list[Line]:
        rest = width - cells(code[0])
        about = exactly(wrap(self._about(), rest - 1, "faint", indent=1), ABOUT_BESIDE_A_CODE)
        talk = height // 5
        left = self._paint_small(rest - 1, height - len(about) - talk - 1)
        left += [*about, rule(rest)]
        left += self._model.talk_pane.paint(rest - 1, height - len(left))
        right = [*code, text(" Phones: point a camera at this.")]
        return exactly(beside(left, right, rest), height)

    def _paint_small(self, width: int, height: int) -> list[Line]:
        lines = []
        for address, _ in self._addresses[:1]:
            lines += wrap(f"Friends join at {address}", width, "turn", indent=1)
        for label, value in invitations.in_brief(self._model.view):
            lines += wrap(
                f"{label} {value if len(value) < width - 1 else SEE_TABLE}", width, indent=1
            )
        names = [company.tagged(member.name, self._room) for member in self._room.members]
        lines += wrap(f"Seated: {listing(names or ['no one yet'])}", width, indent=1)
        if place := company.own_place(self._model.view):
            lines += wrap(place, width, "note", indent=1)
        if not self._model.view.host or readiness.ready(self._model.view):
            lines += wrap(self._roll_call, width, "turn", indent=1)
        for said in self._tables:
            lines += wrap(said, width, "note", indent=1)[:2]
        return lines + self._choices(width, max(1, height - len(lines)))

    def _paint_large(self, width: int, height: int) -> list[Line]:
        how_to_join = self._how_to_join(width)
        people = seating.as_a_list(self._room, self._model.view.name, PEOPLE_WIDTH - 1)
        people += self._onlookers(PEOPLE_WIDTH)
        wanted = max(len(people), len(self._rows()) if self._model.view.host else 0)
        tall = max(COLUMNS_HEIGHT, min(wanted, height - len(how_to_join) - BESIDE_THE_COLUMNS))
        choices = self._choices(width - PEOPLE_WIDTH, tall)
        return [
            rule(width),
            *how_to_join,
            [],
            *exactly(beside(people, choices, PEOPLE_WIDTH), tall),
            *exactly(wrap(self._about(), width, "faint"), 2),
            rule(width),
        ]

    def _paint_tall(self, width: int, height: int) -> list[Line]:
        top = [[], *self._how_to_join(width), []]
        top += [*seating.in_a_row(self._room, self._model.view.name, width), []]
        top += self._onlookers(width)
        choices = self._choices(width, height - len(top) - BESIDE_THE_COLUMNS)
        about = exactly(wrap(self._about(), width, "faint"), 2)
        return [*top, *choices, [], *about, heading("Talk", width)]

    def _about(self) -> str:
        if self._model.view.host:
            return self._menu.row.about
        return f"{company.own_place(self._model.view)} {CHANGING_PLACE}".strip()

    def _hints(self) -> list[Hint]:
        if not self._model.chat.is_empty:
            return [enter("send"), escape("menu")]
        always = [hotkey(Manual.RULES), escape("menu")]
        if self._model.view.host:
            return [Hint("↑↓", "move"), Hint("←→", "change"), enter("choose"), *always]
        ready = [enter(answer.label.lower()) for answer in readiness.toggle(self._model.view)]
        return [*ready, Hint("type", "to chat"), *always]

    def _how_to_join(self, width: int) -> list[Line]:
        lines: list[Line] = []
        offered = invitations.in_brief(self._model.view)
        for address, network in self._addresses[: 2 if offered else 3]:
            if lines:
                line = [Piece("  or, if that fails:  "), Piece(address)]
            else:
                line = [Piece("  Friends join at:    "), Piece(address, "turn")]
            lines.append(clip([*line, Piece(f"   {network}", "faint")], width))
        if lines:
            likeliest, _ = self._addresses[0]
            lines += wrap(invitations.how_to_join(likeliest), width, indent=2)
        for label, value in offered:
            style = "faint" if "fingerprint" in label else "turn"
            lines.append(clip([Piece(f"  {label:<20}"), Piece(value, style)], width))
        if readiness.ready(self._model.view):
            lines += wrap(self._roll_call, width, "turn")
        elif self._room.terms.seats > len(self._room.members):
            lines.append(text(f"  {company.until_the_start(self._room)}"))
        elif not lines:
            hosting = self._model.view.host
            waiting = "Add bots, then start." if hosting else company.until_the_start(self._room)
            lines.append(text(f"  {waiting} Press ? for the rules."))
        for said in self._tables:
            lines += wrap(said, width, "note")[:2]
        for said in company.call_offs(self._model.view.call_offs):
            lines.append(text(f"  {said}", "doubt"))
        return lines

    def _onlookers(self, width: int) -> list[Line]:
        return [
            line for said in company.onlookers(self._room) for line in wrap(said, width, "faint")
        ]

    def _choices(self, width: int, height: int) -> list[Line]:
        if self._model.view.host:
            return self._menu.paint(width, height, focused=self._focus is LobbyFocus.CHOICES)
        terms = terms_in_words(self._room.terms, self._model.view)
        lines = [line for one in terms for line in wrap(one, width, indent=1)]
        return lines if len(lines) <= height else self._terms.paint(width, height)


class JoiningPage(TablePage):
    """Shown while reaching a table. Escape leaves; Enter may be left over from the last menu."""

    def __init__(self, model: ScreenState) -> None:
        self._model = model

    def press(self, press: Press) -> Action | None:
        return LocalAction.LEAVE if press is Key.ESCAPE else None

    def paint(self, width: int, height: int) -> list[Line]:
        return [
            title("joining the table", [], width),
            rule(width),
            *midway([centre(text("Finding you a place…"), width)], height - 4),
            rule(width),
            self._model.paint_keys([escape("leave")], width),
        ]
