"""A strip of felt with a pair of twos on it, above the start screen and the pages it leads to."""

from collections.abc import Callable

from fichead_net.rules.cards import from_codes
from fichead_net.ui.screen.paint import Line, beside, cells, inset, text
from fichead_net.ui.screen.widgets import cards, felt


def with_twos(words: list[Line], size: cards.Size) -> list[Line]:
    twos = cards.laid(from_codes("2S 2H"), cards.PLAIN, size, 2 * size.width)
    return beside(twos, words, cells(twos[0]) + 4)


def on_felt(lines: list[Line], width: int, height: int, foot: str = "") -> list[Line]:
    """Nothing, if there is no room for them."""
    inner = width - felt.RAILS - 2
    widest = max(map(cells, lines))
    if len(lines) + felt.RAILS > height or widest > inner:
        return []
    return felt.railed(inset(lines, widest, inner), inner, 1, heading=[], foot=foot)


def saying(headline: str, sentence: str) -> Callable[[int, int], list[Line]]:
    """A small one, to be painted in no more than a width and a height."""
    lines = with_twos([[], text(headline, "turn"), text(sentence)], cards.SMALL)
    return lambda width, height: on_felt(lines, width, height)
