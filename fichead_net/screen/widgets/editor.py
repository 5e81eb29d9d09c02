"""Lines that are typed on: prompt_toolkit's Buffer, edited by its readline commands."""

import weakref
from functools import cached_property

import wcwidth
from prompt_toolkit.application import DummyApplication
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name

from fichead_net.screen.toolkit.keys import Char, Edit, Key, Paste, Press
from fichead_net.screen.toolkit.paint import CARET, Line, Piece, clip
from fichead_net.ui import commands
from fichead_net.ui.actions import Action

MAX_LENGTH = 1000  # characters


class _Workbench(DummyApplication):
    """An application for readline commands to act on, since they use its buffer and bell.

    This application has only the one buffer, a clipboard of its own, and no output.
    """

    def __init__(self, buffer: Buffer) -> None:
        super().__init__()
        self._buffer = buffer

    @property
    def current_buffer(self) -> Buffer:
        return self._buffer

    def run_command(self, name: str) -> None:
        event = KeyPressEvent(weakref.ref(self.key_processor), None, [], [], is_repeat=False)
        event._app = self
        get_by_name(name).handler(event)


class Editor:
    """A line that starts with `suggestion`, which typing replaces unless it is edited first."""

    def __init__(self, suggestion: str = "", *, secret: bool = False) -> None:
        self._buffer = Buffer(document=Document(suggestion), multiline=False)
        self._secret = secret
        self._untouched = True

    @property
    def text(self) -> str:
        return self._buffer.text

    def set(self, text: str) -> None:
        self._buffer.reset(Document(text))
        self._untouched = False

    def press(self, press: Press) -> None:
        buffer = self._buffer
        match press:
            case Char(text) | Paste(text):
                if self._untouched:
                    buffer.reset()
                buffer.insert_text(text[: MAX_LENGTH - len(buffer.text)], fire_event=False)
            case Key.BACKSPACE:
                buffer.delete_before_cursor(self._behind())
            case Key.DELETE:
                buffer.delete(self._ahead())
            case Key.LEFT | Edit.CHAR_BACK:
                buffer.cursor_left(self._behind())
            case Key.RIGHT | Edit.CHAR_FORWARD:
                buffer.cursor_right(self._ahead())
            case Key.HOME:
                self.press(Edit.LINE_START)
            case Key.END:
                self.press(Edit.LINE_END)
            case Edit():
                self._workbench.run_command(press.value)
                buffer.text = buffer.text[:MAX_LENGTH]  # a yank can pass the limit
            case _:
                return
        self._untouched = False

    def paint(self, width: int, *, focused: bool = True) -> Line:
        """Paint the line within `width`, scrolled so that the caret is in sight."""
        shown = "•" * len(self.text) if self._secret else self.text
        before = shown[: self._buffer.cursor_position]
        after = shown[self._buffer.cursor_position :]
        caret_at = wcwidth.width(before)
        room = max(0, width - 2)  # the caret needs a cell, and so may an ellipsis
        if caret_at > room:
            before = wcwidth.clip(before, caret_at - room, caret_at)
        line = [Piece(before)]
        if focused:
            line.append(Piece("", CARET))
        return clip([*line, Piece(after + " ")], width)

    @cached_property
    def _workbench(self) -> _Workbench:
        return _Workbench(self._buffer)

    # What is seen as one character may be several: a letter and its accent, or a joined emoji.

    def _behind(self) -> int:
        graphemes = list(wcwidth.iter_graphemes(self._buffer.document.text_before_cursor))
        return len(graphemes[-1]) if graphemes else 0

    def _ahead(self) -> int:
        return len(next(wcwidth.iter_graphemes(self._buffer.document.text_after_cursor), ""))


class ChatLine:
    """The line for chat and commands. There is one for the whole visit, whatever the page."""

    def __init__(self) -> None:
        self.editor = Editor()

    @property
    def is_empty(self) -> bool:
        return not self.editor.text

    def send(self) -> Action | None:
        """Empty the line, and give what it meant. Raises Refusal, and then chat is left there."""
        line = self.editor.text
        if commands.is_command(line):
            self.editor.set("")
        meant = commands.typed_in_chat(line)
        self.editor.set("")
        return meant

    def paint(self, width: int) -> Line:
        return [Piece(" say: ", "note"), *self.editor.paint(width - 7)]
