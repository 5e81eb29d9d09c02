"""A list of rows to move through, change and choose."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from fichead_net.screen.toolkit.keys import Key, Press, RowClick, is_space
from fichead_net.screen.toolkit.paint import Line, Piece, blank, cells, clip, fit
from fichead_net.screen.widgets.editor import Editor
from fichead_net.ui.forms import Cursor, Row, Text, cycle

T = TypeVar("T")

WIDEST_FIELD = 40
LEAP = 3  # rows, for a page key or a notch of the wheel


class Menu(Generic[T]):
    """Draws rows with a cursor on one, and works them with keys and clicks."""

    def __init__(self, rows: Callable[[], Sequence[Row[T]]], cursor: Cursor | None = None) -> None:
        self._rows = rows
        self._cursor = cursor or Cursor()
        self._editors: dict[Text, Editor] = {}
        self.is_cut = False  # whether some rows were out of sight when it was last painted

    @property
    def row(self) -> Row[T]:
        """The one under the cursor."""
        rows = self._rows()
        return rows[self._place(rows)]

    def press(self, press: Press) -> T | None:
        if isinstance(press, RowClick):
            return self._click(press.row)
        row = self.row
        self._cursor.at = row.identity
        if press is Key.UP:
            self._move(-1)
        elif press in (Key.DOWN, Key.TAB):
            self._move(1)
        elif press in (Key.PAGE_UP, Key.PAGE_DOWN):
            self._leap(-LEAP if press is Key.PAGE_UP else LEAP)
        elif press is Key.ENTER:
            return row.choose()
        elif row.text:
            editor = self._editor(row.text)
            editor.press(press)
            row.text.value = editor.text
        elif row.choices and press is Key.LEFT:
            return row.step(-1)
        elif row.choices and (press is Key.RIGHT or is_space(press)):
            return row.step(1)
        return None

    def paint(self, width: int, height: int, *, focused: bool = True) -> list[Line]:
        rows = self._rows()
        at = self._place(rows)
        labels = [cells([Piece(row.label)]) for row in rows if row.value or row.text]
        column = min(width - 16, max(labels, default=0))
        lines = [
            _paint_row(
                row,
                self._editor(row.text) if row.text else None,
                column,
                width,
                here=focused and number == at,
            )
            for number, row in enumerate(rows)
        ]
        top = max(0, at + 1 - height)
        shown = lines[top : top + height]
        self.is_cut = len(shown) < len(lines)
        if top and len(shown) > 1:
            shown[0] = _with_more(shown[0], Piece("↑", "faint", Key.PAGE_UP), width)
        if shown and top + height < len(lines):
            shown[-1] = _with_more(shown[-1], Piece("↓", "faint", Key.PAGE_DOWN), width)
        return shown

    def _editor(self, text: Text) -> Editor:
        if text not in self._editors:
            self._editors[text] = Editor(text.value, secret=text.secret)
        return self._editors[text]

    def _place(self, rows: Sequence[Row[T]]) -> int:
        return next((at for at, row in enumerate(rows) if row.identity == self._cursor.at), 0)

    def _move(self, by: int) -> None:
        self._cursor.at = cycle([row.identity for row in self._rows()], self.row.identity, by)

    def _leap(self, by: int) -> None:
        """Move several rows, stopping at either end so that the wheel does not go round."""
        rows = self._rows()
        self._cursor.at = rows[max(0, min(self._place(rows) + by, len(rows) - 1))].identity

    def _click(self, identity: str) -> T | None:
        for row in self._rows():  # it may have gone since it was painted
            if row.identity == identity:
                self._cursor.at = identity
                return row.choose()
        return None


def _with_more(line: Line, arrow: Piece, width: int) -> Line:
    """A sign that there are rows beyond this one. The arrow always shows."""
    in_full = arrow._replace(text=f"{arrow.text} more")
    sign = in_full if cells([*line, in_full]) + 2 <= width else arrow
    return [*fit(line, width - 1 - cells([sign])), sign]


def _paint_row(row: Row[T], editor: Editor | None, column: int, width: int, *, here: bool) -> Line:
    click = RowClick(row.identity)
    if here:
        line = [blank(1), Piece(f"▸ {row.label} ", "plate", click)]
    else:
        line = [blank(3), Piece(f"{row.label} ", "", click)]
    if not (editor or row.value):
        return clip(line, width)

    line = [*fit(line, column + 4), blank(1)]
    if editor:
        room = min(WIDEST_FIELD, width - column - 9) + 1
        field = [piece._replace(click=click) for piece in editor.paint(room, focused=here)]
        return [*line, Piece("[", "faint"), *fit(field, room), Piece("]", "faint")]
    if row.choices:
        value = clip([Piece(row.value, "", click)], width - cells(line) - 4)
        return [*line, Piece("‹ ", "", click), *value, Piece(" ›", "", click)]
    return clip([*line, Piece(row.value, "faint", click)], width)
