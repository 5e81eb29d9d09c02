"""How the styles that pages name look on a terminal.

Text is in the terminal's own palette, on its own background. The felt, the cards and the gold
plates set both their ink and their ground. So light and dark themes both work.
"""

from enum import Enum, auto
from functools import cache


class Palette(Enum):
    """The colours that a terminal is given."""

    NONE = auto()
    SIXTEEN = auto()  # whose only green is too bright to read on, so there is no felt
    FULL = auto()


EMPHASIS = {
    "strong": "bold",
    "faint": "dim",
    "chosen": "reverse",
    "turn": "bold",
    "bad": "bold",
    "plate": "bold reverse",
    "prompt": "bold reverse",
}

# Each of these is in the standard 256-colour palette, so it is exact on any terminal with that.
_GOLD = "#ffd75f"
_ROSE = "#ffafaf"
_BLACK = "#121212"

COLOURS = {
    "red": "ansired",
    "danger": "ansired",
    "good": "ansigreen",
    "bad": "ansired",
    "turn": "ansicyan",
    "doubt": "ansimagenta",
    "note": "ansicyan",
    "plate": f"noreverse bg:{_GOLD} {_BLACK}",
    "prompt": f"noreverse bg:{_GOLD} {_BLACK}",
}
SURFACES = {
    "qr": {"qr": "bg:#000000 #ffffff"},
    "card": {
        "card": f"bg:#ffffd7 {_BLACK}",  # cream, so that it shows on a white window
        "red": "#d70000",
        "edge": "#767676",
        "turn": "#005fd7",
        "back": "bg:#005f87 #afd7ff",
        "best": f"bg:{_GOLD}",
        "losing": "bg:#ffd7d7",
        "chosen": "noreverse bg:#005fd7 #ffffff",
    },
    "felt": {
        "felt": "bg:#005f00 #ffffff",
        "faint": "nodim #afd7af",
        "rail": "#87af5f",
        "red": _ROSE,
        "danger": "#ff875f",
        "bad": _ROSE,
        "doubt": "#ffd7ff",
        "note": "#d7ffaf",
        "good": _GOLD,
        "turn": _GOLD,
        "plate": COLOURS["plate"],
    },
}

# For a terminal that lacks the symbols. Each substitute is one cell wide, as its symbol is.
ASCII = str.maketrans(
    "♣♦♥♠╭╮╰╯┌┐└┘┏┓┗┛╔╗╚╝─━═┄┅│┃║┆┇█▇▀▄░·▸✓✗–…←→↑↓‹›“”•",
    'cdhs++++++++####****-=*..|||::##"_/.>+x-~<>^v<>""*',
)


def in_ascii(words: str, style: str) -> str:
    """Text with ASCII in place of symbols. Confetti becomes stars, as letters would look wrong.

    >>> in_ascii("K♦", "red"), in_ascii("♦", "confetti red")
    ('Kd', '*')
    """
    if "qr" in style:  # a QR code in ASCII could not be scanned
        return words
    return "*" * len(words) if "confetti" in style else words.translate(ASCII)


@cache
def look(style: str, palette: Palette) -> str:
    """A piece's style, in prompt_toolkit's terms. A card lies on top of the felt.

    >>> look("strong red", Palette.FULL), look("strong red", Palette.NONE)
    ('bold ansired', 'bold')
    >>> look("red card felt", Palette.FULL), look("red card felt", Palette.SIXTEEN)
    ('bg:#ffffd7 #121212 #d70000', 'ansired')
    """
    names = style.split()
    looks = [EMPHASIS[name] for name in names if name in EMPHASIS]
    inks = {} if palette is Palette.NONE else COLOURS
    if palette is Palette.FULL or "qr" in names:
        inks = next((SURFACES[surface] for surface in SURFACES if surface in names), COLOURS)
    return " ".join(looks + [ink for name, ink in inks.items() if name in names])
