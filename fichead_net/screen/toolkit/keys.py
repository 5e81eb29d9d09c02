"""What a page can be pressed with: keys, text and clicks, as typed values."""

from enum import Enum, auto

from msgspec import Struct

from fichead_net.rules.cards import Card
from fichead_net.ui.keyboard_layouts import latin


class Key(Enum):
    """The keys that are not text."""

    ENTER = auto()
    ESCAPE = auto()
    TAB = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    HOME = auto()
    END = auto()
    PAGE_UP = auto()  # or the wheel
    PAGE_DOWN = auto()
    BACKSPACE = auto()
    DELETE = auto()
    INTERRUPT = auto()  # Ctrl-C
    SUSPEND = auto()  # Ctrl-Z, which a page is given only if the terminal refuses it
    REDRAW = auto()  # Ctrl-L, which Terminal handles, so no page is given it


class Edit(Enum):
    """The chords that edit a line as in a shell. Each value is readline's name for the command."""

    LINE_START = "beginning-of-line"
    LINE_END = "end-of-line"
    CHAR_BACK = "backward-char"
    CHAR_FORWARD = "forward-char"
    WORD_BACK = "backward-word"
    WORD_FORWARD = "forward-word"
    KILL_TO_START = "unix-line-discard"
    KILL_TO_END = "kill-line"
    KILL_TO_SPACE = "unix-word-rubout"
    KILL_WORD_BACK = "backward-kill-word"
    KILL_WORD = "kill-word"
    TRANSPOSE = "transpose-chars"
    YANK = "yank"


class Char(Struct, frozen=True):
    """One character that was typed."""

    text: str

    @property
    def key(self) -> str:
        """The character as a hotkey, which is the same in either case and on any known layout."""
        return latin(self.text)


class Paste(Struct, frozen=True):
    """Text that was pasted. It is only ever text, whatever keys it spells."""

    text: str


class RowClick(Struct, frozen=True):
    """A click on the row of a menu that has this identity."""

    row: str


class CardClick(Struct, frozen=True):
    """A click on a card."""

    card: Card


Press = Key | Edit | Char | Paste | RowClick | CardClick

SPACE = Char(" ")


def is_space(press: Press) -> bool:
    return isinstance(press, Char) and press.key == " "
