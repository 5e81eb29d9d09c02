"""Menus: a list of rows to move through, change and choose."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from fichead_net.ui.screen.paint import (
    Line,
    Piece,
    cells,
    exactly,
    fit,
    key_bar,
    rule,
    text,
    title,
    wrap,
)
from fichead_net.ui.screen.terminal import CARET

T = TypeVar("T")
MAX_FIELD = 1000


class Field:
    """One line of text being typed."""

    def __init__(self, words: str = "", *, secret: bool = False) -> None:
        self._secret = secret
        self.set(words)
        self._suggested = True  # typing replaces it, unless it has been edited first

    def set(self, words: str) -> None:
        self.text, self._at, self._suggested = words, len(words), False

    def press(self, key: str) -> None:
        if self._suggested and len(key) == 1:
            self.set("")
        self._suggested = False
        before, after = self.text[: self._at], self.text[self._at :]
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home":
                before, after = "", self.text
            case "end":
                before, after = self.text, ""
            case "ctrl-u":
                before = ""
            case _ if len(key) == 1 and len(self.text) < MAX_FIELD:
                before += key
        self.text, self._at = before + after, len(before)

    def paint(self, width: int, *, focused: bool = True) -> Line:
        shown = "•" * len(self.text) if self._secret else self.text
        before, after = shown[: self._at][-width:], shown[self._at :]
        while before and cells([Piece(before)]) >= width:
            before = before[1:]
        return [Piece(before), *[Piece("", CARET)] * focused, Piece(after + " ")]


@dataclass
class Row:
    label: str
    choose: Callable[[], object] | None = None  # on Enter
    value: str = ""
    change: Callable[[int], object] | None = None  # on left and right
    field: Field | None = None
    about: str = ""


def turn(options: Sequence[T], now: T, by: int) -> T:
    return options[((options.index(now) if now in options else 0) + by) % len(options)]


class Menu:
    def __init__(self, rows: Callable[[], list[Row]]) -> None:
        self._rows = rows
        self._label: str | None = None  # the place is kept by label, since rows come and go

    def current(self) -> tuple[list[Row], int]:
        rows = self._rows()
        return rows, next((at for at, row in enumerate(rows) if row.label == self._label), 0)

    def press(self, key: str) -> None:
        rows, at = self.current()
        if key.startswith("row:"):
            at = min(int(key[4:]), len(rows) - 1)
            key = "" if rows[at].field else "enter"
        row = rows[at]
        if key in ("up", "down", "tab"):
            at = (at + (-1 if key == "up" else 1)) % len(rows)
        elif key == "enter" and row.choose:
            row.choose()
        elif key in ("left", "right", "enter", " ") and row.change:
            row.change(-1 if key == "left" else 1)
        elif key == "enter":
            at = (at + 1) % len(rows)
        elif row.field:
            row.field.press(key)
        self._label = rows[at].label

    def paint(self, width: int, height: int) -> list[Line]:
        rows, at = self.current()
        labelled = [row for row in rows if row.value or row.field]
        column = min(width - 16, max((cells([Piece(row.label)]) for row in labelled), default=0))
        lines = []
        for number, row in enumerate(rows):
            here, click = number == at, f"row:{number}"
            line = [Piece(" ▸ " if here else "   ", "turn"), Piece(row.label, "turn" * here, click)]
            if row.field:
                line = [*fit(line, column + 3), Piece("  [", "faint")]
                room = min(40, width - column - 8)
                line += [*fit(row.field.paint(room, focused=here), room + 1), Piece("]", "faint")]
            elif row.value:
                value = f"‹ {row.value} ›" if row.change else row.value
                style = "" if row.change else "faint"
                line = [*fit(line, column + 3), Piece("  "), Piece(value, style, click)]
            lines.append(line)
        top = max(0, at + 1 - height)
        return lines[top : top + height]

    def about(self) -> str:
        rows, at = self.current()
        return rows[at].about


class Form(Generic[T]):
    """A page that is one menu. Its result is None if the user backs out."""

    def __init__(
        self, heading: str, rows: Callable[[], list[Row]], intro: Sequence[Line] = ()
    ) -> None:
        self._heading, self._intro, self.menu = heading, intro, Menu(rows)
        self.result: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self.problem = ""
        self.ticking = False
        self.way_out = "back"

    def finish(self, result: T | None) -> None:
        if not self.result.done():
            self.result.set_result(result)

    def press(self, key: str) -> None:
        self.problem = ""
        if key in ("escape", "ctrl-c"):
            self.finish(None)
        else:
            self.menu.press(key)

    def paint(self, width: int, height: int) -> list[Line]:
        rows, at = self.menu.current()
        top = [title(self._heading, [], width), rule(width)]
        if height > len(rows) + len(self._intro) + 8:
            top += [[], *self._intro, *[[]] * bool(self._intro)]
        about = wrap(self.problem or rows[at].about, width, "bad" if self.problem else "faint", 3)
        keys = [("↑↓", "move"), *[("←→", "change")] * bool(rows[at].change), ("enter", "choose")]
        bottom = [rule(width), key_bar([*keys, ("esc", self.way_out)], width)]
        room = height - len(top) - len(bottom)
        about = about[: max(1, room - 2)]
        menu = self.menu.paint(width, room - len(about) - 1)
        return top + exactly([*menu, [], *about], room) + bottom


class Reader:
    """A page of text to scroll through."""

    ticking = False

    def __init__(self, heading: str, lines: Callable[[int], list[Line]]) -> None:
        self._heading, self._lines, self._top = heading, lines, 0
        self.result: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def press(self, key: str) -> None:
        moves = {"up": -1, "down": 1, "pageup": -5, "pagedown": 5, " ": 10}
        if key in moves:
            self._top += moves[key]
        elif not self.result.done():
            self.result.set_result(None)

    def paint(self, width: int, height: int) -> list[Line]:
        lines, room = self._lines(width), max(1, height - 4)
        self._top = max(0, min(self._top, len(lines) - room))
        more = text("↓ more", "strong") if self._top + room < len(lines) else []
        return [
            title(self._heading, more, width),
            rule(width),
            *exactly(lines[self._top :], room),
            rule(width),
            key_bar([*[("↑↓", "scroll")] * (len(lines) > room), ("esc", "back")], width),
        ]


def definitions(entries: Sequence[tuple[str, str]], width: int) -> list[Line]:
    """Terms down the left and their meanings beside them, or under them where it is narrow."""
    column = max(len(term) for term, _ in entries) + 4
    lines: list[Line] = []
    for term, meaning in entries:
        head = [Piece("  " + term, "strong")]
        if width < column + 35:
            lines += [head, *wrap(meaning, width, indent=4)]
        else:
            first, *rest = wrap(meaning, width, indent=column)
            lines += [fit(head, column) + first[1:], *rest]
    return lines
