"""Cutting what a terminal sends into keys, clicks and pastes, however it is split on the way.

prompt_toolkit's own parser gives any sequence that it does not know, or that pauses, as typed
characters. This one goes by the shape that ECMA-48 gives all of them, so it can wait for the end of
any, and drop the ones that mean nothing here, such as a terminal's replies and reports of focus.
"""

import re
import time
from collections.abc import Callable

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.key_binding.bindings.mouse import typical_mouse_events
from prompt_toolkit.keys import Keys

ESC = "\x1b"
CTRL_C = "\x03"
PASTE_BEGINS = "\x1b[200~"
PASTE_ENDS = "\x1b[201~"
MOST_KEPT = 4096  # characters, of one paste or one sequence
PATIENCE = 2.0  # seconds before an unfinished sequence is dropped, as it may be just Alt+[

_EIGHT_BIT = str.maketrans({chr(ord(char) + 0x40): ESC + char for char in "OPX[\\]^_"})
_WHOLE = re.compile(
    r"""\x1b (?:
          \[ M [^\x00-\x1f]{3}                      # a click, in the oldest coding
        | \[ \[ [@-~]                               # a function key on the Linux console
        | \[ \d+ \$                                 # a shifted key in rxvt
        | \[ (?! [M\[] ) [ -?]* [@-~]               # any other control sequence
        | O [\d;]* [ @-~]                           # a key in application mode
        | [\]PX^_] [^\x00-\x1f]* (?: \x07 | \x1b\\ )  # a string, such as the reply about a colour
    )""",
    re.VERBOSE,
)
_BEGUN = re.compile(
    r"""\x1b (?:
          \[ M [^\x00-\x1f]* | \[ \[ | \[ [ -?]* | O [\d;]* | [\]PX^_] [^\x00-\x1f]* (?:\x1b\Z)?
    )""",
    re.VERBOSE,
)
_SURELY_BEGUN = re.compile(r"\x1b\[.")
_TAIL = re.compile(r"\[(?:[<\d?].|[A-DHFIOM])|O[A-D]\Z")  # a sequence that has lost its Escape
_CLICK_IN_DIGITS = re.compile(r"\x1b\[<?\d{1,3};(\d{1,4});(\d{1,4})[mM]")
_CLICK_IN_CHARACTERS = re.compile(r"\x1b\[M(.)(.)(.)")  # in which 1 is "!"


class Sequences(Vt100Parser):
    """A parser for one terminal. `flush` says that there has been a pause."""

    def __init__(
        self,
        pressed: Callable[[KeyPress], None],
        size: Callable[[], Size],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(pressed)
        self._size = size
        self._clock = clock
        self._held = ""  # the start of a sequence or a paste
        self._heard_at = clock()
        self._gave_an_escape = False  # a pause made ESC a key, though its tail may yet come

    def feed(self, data: str) -> None:
        if not data:
            return
        now = self._clock()
        if now - self._heard_at > PATIENCE:
            self._lose_patience(data)
        elif self._gave_an_escape and _TAIL.match(data):
            self._held = ESC
        self._heard_at = now
        self._gave_an_escape = False
        text = self._held + data.translate(_EIGHT_BIT)
        while text and (length := self._take(text)):
            text = text[length:]
        is_too_long = len(text) > MOST_KEPT + len(PASTE_ENDS)
        self._held = text[:MOST_KEPT] + text[-len(PASTE_ENDS) :] if is_too_long else text

    def flush(self) -> None:
        if self._held in (ESC, ESC + ESC):
            for _ in self._held:
                self._give(ESC)
            self._held = ""
            self._gave_an_escape = True

    def _lose_patience(self, data: str) -> None:
        """Drop the held text, unless it surely starts a sequence. Ctrl-C drops even a paste."""
        if not _SURELY_BEGUN.search(self._held) or data.startswith(CTRL_C):
            self._held = ""

    def _take(self, text: str) -> int:
        """Deal with what `text` starts with, and give its length. 0 if more of it must come."""
        if text.startswith(PASTE_BEGINS):
            pasted, end, _ = text[len(PASTE_BEGINS) :].partition(PASTE_ENDS)
            if end:
                self.feed_key_callback(KeyPress(Keys.BracketedPaste, pasted))
            return len(PASTE_BEGINS + pasted + end) if end else 0
        if whole := _WHOLE.match(text):
            self._give(whole[0])
            return whole.end()
        if begun := _BEGUN.match(text):
            return 0 if begun.end() == len(text) else begun.end()  # or it was broken off
        if text.startswith(ESC) and (text in (ESC, ESC + ESC) or _is_unfinished(text[1:])):
            return 0  # some terminals put an Escape before a sequence, for Alt
        self._give(text[0])
        return 1

    def _give(self, sequence: str) -> None:
        keys = ANSI_SEQUENCES.get(sequence)
        if is_a_click_within(sequence, self._size):
            keys = Keys.Vt100MouseEvent
        if keys is not None:
            for key in keys if isinstance(keys, tuple) else [keys]:
                self.feed_key_callback(KeyPress(key, sequence))
        elif len(sequence) == 1 or re.fullmatch("\x1bO.", sequence):  # text, or the keypad
            for char in sequence:
                self.feed_key_callback(KeyPress(Keys.Escape if char == ESC else char, char))
        else:
            self.feed_key_callback(KeyPress(Keys.Ignore, ""))


def _is_unfinished(text: str) -> bool:
    return not _WHOLE.match(text) and bool(_BEGUN.fullmatch(text))


def is_a_click_within(report: str, size: Callable[[], Size]) -> bool:
    r"""
    >>> ends = ("<0;80;24m", "M#!!", "<0;81;1m", "<0;1M")
    >>> [is_a_click_within(f"\x1b[{end}", lambda: Size(rows=24, columns=80)) for end in ends]
    [True, True, False, False]
    """
    if found := _CLICK_IN_DIGITS.fullmatch(report):
        column, row = map(int, found.groups())
    elif (found := _CLICK_IN_CHARACTERS.fullmatch(report)) and ord(
        found[1]
    ) in typical_mouse_events:
        column = ord(found[2]) - ord(" ")
        row = ord(found[3]) - ord(" ")
    else:
        return False
    rows, columns = size()
    return 1 <= column <= columns and 1 <= row <= rows
