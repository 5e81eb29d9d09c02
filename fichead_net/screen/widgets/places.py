"""One seat at the table: the player, their score, and the cards in front of them."""

from math import ceil

from msgspec.structs import replace

from fichead_net.rules.cards import Cards, show, show_ranks
from fichead_net.rules.game import OUT_AT
from fichead_net.screen.toolkit.paint import (
    Line,
    Piece,
    blank,
    cells,
    centre,
    clip,
    exactly,
    first_to_fit,
    fit,
    midway,
    wrap,
)
from fichead_net.screen.widgets import cards
from fichead_net.screen.widgets.cards import Size
from fichead_net.ui.model.tableau import Blank, Place
from fichead_net.ui.model.words import NOTHING, Words

NEARLY_OUT = OUT_AT - 10  # one court card from going out
NARROWEST = 13  # cells: the width of the widest play, four 10s
HOLDING_LINES = 2

_ROOMY_LINE = 30  # cells
_STAMP = ["╔═════╗", "║ OUT ║", "╚═════╝"]


def score_bar(score: int, width: int) -> Line:
    if score >= OUT_AT:
        style = "faint"
    elif score >= NEARLY_OUT:
        style = "danger"
    else:
        style = "note"
    full = min(width, ceil(score * width / OUT_AT))
    return [Piece("━" * full, style), Piece("·" * (width - full), "faint")]


def height(place: Place, size: Size) -> int:
    lines = 3 + size.height + 1
    return lines if place.holding is None else lines + HOLDING_LINES


def draw(place: Place, size: Size, width: int, *, near: bool = False) -> list[Line]:
    """Draw a place. Its cards lie towards the middle, so on the `near` side they are above."""
    player = [_belongings(place, width - 1), _name(place, width - 1), _score(place, width)]
    held = [] if place.holding is None else _holding(place.holding, width)
    caption = [_padded(_piece(place.caption))]
    laid = _laid(place, size, width, near=near)
    if near:
        player.reverse()
    lines = [caption, *laid, *held, *player] if near else [*player, *held, *laid, caption]
    return [centre(line, width) for line in lines]


def _piece(words: Words) -> Piece:
    return Piece(words.text, words.style)


def _padded(piece: Piece) -> Piece:
    return piece._replace(text=f" {piece.text} ") if piece.style == "plate" else piece


def _name(place: Place, width: int) -> Line:
    if place.on_turn:
        name = [Piece("▸ ", "plate"), *clip([Piece(place.name, "plate")], width - 3)]
        name.append(Piece(" ", "plate"))
    else:
        name = [Piece(place.name, "faint" if place.out else "strong")]
    if not place.tag:
        return first_to_fit([name], width)
    tag = Piece(f" {place.tag}", "faint")
    return first_to_fit([[*name, tag], name], width)


def _score(place: Place, width: int) -> Line:
    bar = next((bar for bar in (OUT_AT, OUT_AT // 2) if bar + 6 <= width), width - 5)
    return [*score_bar(place.score, bar), Piece(f" {place.score:<2}", "strong")]


def _belongings(place: Place, width: int) -> Line:
    """The scoring pile, and a word about the player. A note matters more than the pile."""
    word = _piece(place.note)
    if not word.text and place.out and place.laid:
        word = Piece("out", "bad")
    elif not word.text and place.dealer:
        word = Piece("dealer", "faint")
    piles = [cards.chips(place.pile), cards.chips(place.pile, suits=False)]
    if place.arriving:
        *settled, new = first_to_fit(piles, width)
        gap = round(place.arriving * (width - cells([*settled, new])))
        return [*settled, blank(gap), new]
    if not (word.text and place.pile):
        return first_to_fit(piles if place.pile else [[word]], width)
    alone = piles if word.style == "faint" else [[word]]
    return first_to_fit([*([*pile, blank(1), word] for pile in piles), *alone], width)


def _holding(held: Cards, width: int) -> list[Line]:
    """A hand that is face up, without its suits if they would take it past one line."""
    lines = wrap(show(held), width, "strong", indent=0)
    if len(lines) > 1:
        lines = wrap(show_ranks(held), width, "strong", indent=0)
    return exactly(lines, HOLDING_LINES)


def _laid(place: Place, size: Size, width: int, *, near: bool) -> list[Line]:
    if place.out and not place.laid:
        return midway([[Piece(row, "faint")] for row in _STAMP], size.height)
    if place.hidden and not place.laid:
        hand = cards.face_down(place.hidden, width)
        felt = exactly([], size.height - len(hand))
        return felt + hand if near else hand + felt
    return cards.laid(place.laid, cards.EDGES[place.mark], size, width)


def in_a_line(place: Place, width: int) -> Line:
    """A place on one line. Suits and then words give way, so that every rank shows."""
    style = "faint" if place.out else "strong"
    if place.on_turn:
        style = "plate"
    marker = Piece("▸", style) if place.on_turn else blank(1)
    points = f"{place.score:>3} " if width >= _ROOMY_LINE else f"{place.score:>3}"
    has_faces = any(not isinstance(card, Blank) for card in place.laid)
    if width < _ROOMY_LINE and has_faces and place.caption.style == "faint":
        place = replace(place, caption=NOTHING)  # it would run into the next player's name
    score = Piece(points, "danger strong" if place.score >= NEARLY_OUT else "")
    room = width - cells([marker, score])
    column = max(5, min(12, width // 5))
    choices = _ways_to_tell(place)
    told = first_to_fit(choices, max(room - column, cells(choices[-1])))
    column = max(0, min(column, room - cells(told)))
    name = fit(clip([Piece(place.name, style)], column), column)
    return fit([marker, *name, score, *told], width)


def _ways_to_tell(place: Place) -> list[Line]:
    """What is in front of a player, from the fullest form to the barest."""
    words = [_piece(word) for word in (place.caption, place.note) if word.text]
    if place.out:
        words.append(Piece("out", "bad"))
    endings = [words, words[-1:]]
    if place.note.text:  # where there is no room for the note, a sign that there is one
        first_word = place.note.text.split()[0]
        endings += [[Piece(short, place.note.style)] for short in (first_word, "!")]
    # Cards with no face say less than their caption does.
    is_blank = all(isinstance(card, Blank) for card in place.laid)
    laid = () if is_blank and place.caption.text else place.laid
    ways = []
    for ending in [*endings, []]:
        for suits in (True, False):
            line: Line = []
            if place.holding:
                line.append(Piece(" " + show_ranks(place.holding), "strong"))
                line += [Piece(" →", "faint")] if laid else []
            if laid:
                left, right = (Piece(mark, "turn") for mark in cards.EDGES[place.mark].brackets)
                line += [left, *cards.chips(laid, cards.EDGES[place.mark], suits=suits)]
                line += [right] if right.text.strip() else []
            for word in ending:
                line += [blank(1), word]
            ways.append(line)
    return ways
