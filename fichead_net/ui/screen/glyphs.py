"""Text as the characters that a person sees, each in a form whose width terminals agree on.

An emoji that is made of several code points takes from one cell to eight, depending on the
terminal. One wrong guess shifts the rest of its row, and leaves litter that no redraw clears.
So only its first code point is drawn. What is sent and saved stays whole.
"""

from typing import NamedTuple

import wcwidth

JOINER = "\N{ZERO WIDTH JOINER}"
_FLAG_LETTERS = {
    ord("\N{REGIONAL INDICATOR SYMBOL LETTER A}") + at: chr(ord("A") + at) for at in range(26)
}


class Glyph(NamedTuple):
    """One character, and the cells that it takes."""

    text: str
    width: int


def glyphs(words: str) -> list[Glyph]:
    """Without any that take no room.

    >>> [glyph.text for glyph in glyphs("a👍🏽🇬🇧")]
    ['a', '👍', 'GB']
    """
    if words.isascii() and words.isprintable():
        return [Glyph(letter, 1) for letter in words]
    measured = ((seen, wcwidth.width(seen)) for seen in wcwidth.iter_graphemes(words))
    return [Glyph(_steady(seen, width), width) for seen, width in measured if width]


def _steady(seen: str, width: int) -> str:
    first = seen[0]
    if ord(first) in _FLAG_LETTERS:
        return seen.translate(_FLAG_LETTERS)[:width].ljust(width)
    if len(seen) == 1 or first.isalpha():  # a letter keeps its accents and vowel signs
        return seen.replace(JOINER, "")
    spare = width - wcwidth.width(first)
    return first + " " * spare if spare >= 0 else "?"
