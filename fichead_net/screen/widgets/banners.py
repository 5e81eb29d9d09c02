"""Words drawn large: for an occasion, and above the start screen and its forms."""

from fichead_net.rules.cards import from_codes
from fichead_net.screen.toolkit.paint import Line, Piece, beside, cells, clip, inset, text
from fichead_net.screen.widgets import cards, felt
from fichead_net.ui.forms import Intro

# Bitmaps of only the letters that are needed. Spaces separate the rows, and # is ink.
_LETTERS = {
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "O": ".##. #..# #..# #..# .##.",
    "U": "#..# #..# #..# #..# .##.",
    "W": "#...# #...# #.#.# #.#.# .#.#.",
    "I": "### .#. .#. .#. ###",
    "N": "#..# ##.# #.## #..# #..#",
    "F": "### #.. ##. #.. #..",
    "C": ".## #.. #.. #.. .##",
    "H": "#.# #.# ### #.# #.#",
    "E": "### #.. ##. #.. ###",
    "A": ".#. #.# ### #.# #.#",
    "D": "##. #.# #.# #.# ##.",
    " ": ". . . . .",
}


def boxed(words: str, width: int, style: str) -> list[Line]:
    inside = clip([Piece(f"   {words}   ", style)], width - 4)
    run = "═" * cells(inside)
    side = Piece("║", style)
    return [[Piece(f"╔{run}╗", style)], [side, *inside, side], [Piece(f"╚{run}╝", style)]]


def in_large_letters(words: str, style: str) -> list[Line]:
    """
    >>> [line[0].text for line in in_large_letters("I", "")][:2]
    ['██████', '  ██  ']
    """
    rows = zip(*(_LETTERS[letter].split() for letter in words), strict=True)
    return [[Piece(".".join(row).replace("#", "██").replace(".", "  "), style)] for row in rows]


def _with_twos(words: list[Line], size: cards.Size) -> list[Line]:
    twos = cards.laid(from_codes("2S 2H"), cards.PLAIN, size, 2 * size.width)
    return beside(twos, words, cells(twos[0]) + 4)


def _on_felt(lines: list[Line], width: int, height: int, foot: str = "") -> list[Line]:
    """Lines laid on a strip of felt. Empty if there is no room for them."""
    inner = width - felt.RAILS - 2
    widest = max(map(cells, lines))
    if len(lines) + felt.RAILS > height or widest > inner:
        return []
    return felt.railed(inset(lines, widest, inner), inner, 1, heading=[], foot=foot)


def plaque(intro: Intro, width: int, height: int) -> list[Line]:
    """A strip of felt with a pair of twos and a form's words on it."""
    words = [[], text(intro.headline, "turn"), text(intro.sentence)]
    return _on_felt(_with_twos(words, cards.SMALL), width, height)


def with_the_name(intro: Intro, width: int, height: int) -> list[Line]:
    """The start screen's plaque, with the game's name in large letters."""
    name = [*in_large_letters("FICHEAD", "good"), [], text(intro.sentence, "strong")]
    large = _with_twos(name, cards.LARGE)
    with_margins = _on_felt([[], *large, []], width, height, foot=intro.headline)
    return with_margins or _on_felt(large, width, height, foot=intro.headline)
