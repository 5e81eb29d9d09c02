"""How the styles that pages name look on a terminal.

Only the terminal's own palette and background are used, so light and dark themes both work.
"""

from functools import cache

from fichead_net.ui.screen.paint import CARET

EMPHASIS = {
    "strong": "bold",
    "faint": "dim",
    "chosen": "reverse",
    "turn": "bold",
    "bad": "bold",
}
COLOURS = {
    "red": "ansired",
    "good": "ansigreen",
    "bad": "ansired",
    "turn": "ansicyan",
    "doubt": "ansimagenta",
    "note": "ansicyan",
}

# For a terminal that lacks the symbols. Each stand-in is one cell wide, as its symbol is.
ASCII = str.maketrans(
    "♣♦♥♠╭╮╰╯┏┓┗┛─━┄│┃┆▇·▸✓✗–…←→↑↓‹›“”•",
    'cdhs++++####-=.|#:#.>+x-~<>^v<>""*',
)


@cache
def look(style: str, colour: bool) -> str:
    """A piece's style, in prompt_toolkit's terms.

    >>> look("strong red", colour=True), look("strong red", colour=False)
    ('bold ansired', 'bold')
    """
    if style == CARET:
        return "[SetCursorPosition]"
    tables = [EMPHASIS, COLOURS] if colour else [EMPHASIS]
    return " ".join(table[name] for name in style.split() for table in tables if name in table)
