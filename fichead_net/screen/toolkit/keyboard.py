"""From what prompt_toolkit reads to the presses that pages understand.

Alt+X comes as Escape followed at once by a character, and on Windows so does any key that
prompt_toolkit does not know. Taken one by one those would close the chat and then type a move. So
whatever comes in one burst with an Escape is read as one key, and is dropped if it has no meaning.
"""

import unicodedata
from collections import deque

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from fichead_net.screen.toolkit.keys import Char, Edit, Key, Paste, Press
from fichead_net.text import as_text

MAX_PASTE = 1000  # characters

_ALONE: dict[str, Press] = {
    Keys.Enter: Key.ENTER,
    Keys.ControlJ: Key.ENTER,
    Keys.Tab: Key.TAB,
    Keys.BackTab: Key.UP,
    Keys.Left: Key.LEFT,
    Keys.Right: Key.RIGHT,
    Keys.Up: Key.UP,
    Keys.Down: Key.DOWN,
    Keys.Home: Key.HOME,
    Keys.End: Key.END,
    Keys.PageUp: Key.PAGE_UP,
    Keys.PageDown: Key.PAGE_DOWN,
    Keys.Backspace: Key.BACKSPACE,
    Keys.Delete: Key.DELETE,
    Keys.ControlD: Key.DELETE,
    Keys.ControlC: Key.INTERRUPT,
    Keys.ControlZ: Key.SUSPEND,
    Keys.ControlL: Key.REDRAW,
    Keys.ControlA: Edit.LINE_START,
    Keys.ControlE: Edit.LINE_END,
    Keys.ControlB: Edit.CHAR_BACK,
    Keys.ControlF: Edit.CHAR_FORWARD,
    Keys.ControlLeft: Edit.WORD_BACK,
    Keys.ControlRight: Edit.WORD_FORWARD,
    Keys.ControlU: Edit.KILL_TO_START,
    Keys.ControlK: Edit.KILL_TO_END,
    Keys.ControlW: Edit.KILL_TO_SPACE,
    Keys.ControlDelete: Edit.KILL_WORD,
    Keys.ControlT: Edit.TRANSPOSE,
    Keys.ControlY: Edit.YANK,
}
_WITH_ALT: dict[str, Press] = {
    "b": Edit.WORD_BACK,
    "f": Edit.WORD_FORWARD,
    "d": Edit.KILL_WORD,
    Keys.Left: Edit.WORD_BACK,
    Keys.Right: Edit.WORD_FORWARD,
    Keys.Backspace: Edit.KILL_WORD_BACK,
}
# In its application mode the keypad sends Escape, O and one of these letters.
_KEYPAD: dict[str, Press] = {
    "M": Key.ENTER,
    **{
        letter: Char(char)
        for letter, char in zip("jklmnopqrstuvwxy", "*+,-./0123456789", strict=True)
    },
}
# An Escape in front of one of these was pressed by itself.
_NEVER_CHORDED = {
    Keys.Escape,
    Keys.ControlC,
    Keys.BracketedPaste,
    Keys.CPRResponse,
    Keys.Vt100MouseEvent,
    Keys.WindowsMouseEvent,
}


class Keyboard:
    """Reads one terminal's keys."""

    def __init__(self) -> None:
        self._first_half = ""  # of a character that Windows sends as two surrogates

    def read(self, pressed: KeyPress, waiting: deque[KeyPress]) -> Press | None:
        """Read one key, taking out of `waiting` whatever in that burst belongs to it."""
        key = pressed.key
        if key == Keys.Escape:
            return _escaped(waiting)
        if key == Keys.BracketedPaste:
            return Paste(as_text(_whole(pressed.data.strip()[:MAX_PASTE])))
        if isinstance(key, Keys):
            return _ALONE.get(key)
        return self._character(key)

    def _character(self, char: str) -> Char | None:
        if "\ud800" <= char <= "\udbff":
            self._first_half = char
            return None
        whole = _whole(self._first_half + char)
        self._first_half = ""
        is_text = whole and unicodedata.category(whole) != "Cc"
        return Char(as_text(whole)) if is_text else None


def _whole(text: str) -> str:
    r"""Text with each pair of surrogates joined, and any odd one dropped.

    >>> _whole("\ud83c\udf89 \ud83c")
    '🎉 '
    """
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _escaped(waiting: deque[KeyPress]) -> Press | None:
    if not waiting or waiting[0].key in _NEVER_CHORDED:
        return Key.ESCAPE
    second = waiting.popleft().key
    if second == "O" and waiting:
        return _KEYPAD.get(_rest_of_sequence(waiting))
    if second == "[":
        _rest_of_sequence(waiting)
        return None
    return _WITH_ALT.get(second)


def _rest_of_sequence(waiting: deque[KeyPress]) -> str:
    """Take the rest of a control sequence, which ends at one character from @ to ~."""
    rest = ""
    while waiting and not isinstance(waiting[0].key, Keys):
        rest += waiting.popleft().key
        if rest[-1] >= "@" or rest[-1] == "$":  # rxvt ends its shifted keys with $
            break
    return rest
