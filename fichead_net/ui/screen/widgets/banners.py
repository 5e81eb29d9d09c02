"""Words for an occasion, drawn large."""

from fichead_net.ui.screen.paint import Line, Piece, cells, clip

# Only the letters that are needed, a row to each word.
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
