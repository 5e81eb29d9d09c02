"""How the styles that pages name look on a terminal.

Text is in the terminal's own palette, on its own background. The felt and the cards set both their
ink and their ground. So light and dark themes both work.
"""

from functools import cache

EMPHASIS = {
    "strong": "bold",
    "faint": "dim",
    "chosen": "reverse",
    "turn": "bold",
    "bad": "bold",
    "plate": "bold reverse",
}
COLOURS = {
    "red": "ansired",
    "danger": "ansired",
    "good": "ansigreen",
    "bad": "ansired",
    "turn": "ansicyan",
    "doubt": "ansimagenta",
    "note": "ansicyan",
}

# Each of these colours is one of the standard 256, so it is the same wherever those are had.
_GOLD = "#ffd75f"
_ROSE = "#ffafaf"
SURFACES = {
    "card": {
        "card": "bg:#ffffff #121212",
        "red": "#d70000",
        "edge": "#8a8a8a",
        "turn": "#005fd7",
        "back": "bg:#005f87 #afd7ff",
        "barred": "bg:#bcbcbc",
        "best": "bg:#ffffaf",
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
        "plate": _GOLD,
    },
}

# For a terminal that lacks the symbols. Each stand-in is one cell wide, as its symbol is.
ASCII = str.maketrans(
    "♣♦♥♠╭╮╰╯┌┐└┘┏┓┗┛╔╗╚╝─━═┄│┃║┆█▀▄░·▸✓✗–…←→↑↓‹›“”•",
    'cdhs++++++++####****-=*.|||:#"_/.>+x-~<>^v<>""*',
)


@cache
def look(style: str, colour: bool) -> str:
    """A piece's style, in prompt_toolkit's terms. A card lies on top of the felt.

    >>> look("strong red", colour=True), look("strong red", colour=False)
    ('bold ansired', 'bold')
    >>> look("red card felt", colour=True)
    'bg:#ffffff #121212 #d70000'
    """
    names = style.split()
    looks = [EMPHASIS[name] for name in names if name in EMPHASIS]
    if colour:
        inks = next((SURFACES[surface] for surface in SURFACES if surface in names), COLOURS)
        looks += [ink for name, ink in inks.items() if name in names]
    return " ".join(looks)
