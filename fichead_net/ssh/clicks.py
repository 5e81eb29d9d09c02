"""Which of a guest's mouse reports are fit to pass on.

prompt_toolkit trusts its terminal: a garbled report raises, and each place that is clicked is kept
in memory until the next redraw, even if it is far outside the window.
"""

import re

from prompt_toolkit.data_structures import Size
from prompt_toolkit.key_binding.bindings.mouse import typical_mouse_events

_IN_DIGITS = re.compile(r"\x1b\[<?\d{1,3};(\d{1,4});(\d{1,4})[mM]")  # xterm's SGR, and urxvt's
_IN_CHARACTERS = re.compile(r"\x1b\[M(.)(.)(.)")  # the oldest coding, in which 1 is "!"


def is_in_window(report: str, size: Size) -> bool:
    r"""
    >>> size = Size(rows=24, columns=80)
    >>> [is_in_window(f"\x1b[{end}", size) for end in ("<0;80;24m", "M#!!", "<0;81;1m", "<0;1M")]
    [True, True, False, False]
    """
    if found := _IN_DIGITS.fullmatch(report):
        column, row = map(int, found.groups())
    elif (found := _IN_CHARACTERS.fullmatch(report)) and ord(found[1]) in typical_mouse_events:
        column = ord(found[2]) - ord(" ")
        row = ord(found[3]) - ord(" ")
    else:
        return False
    return 1 <= column <= size.columns and 1 <= row <= size.rows
