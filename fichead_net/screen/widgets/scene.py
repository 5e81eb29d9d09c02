"""A page with the table on it, shared out to suit the window. It knows nothing of keys."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.screen.toolkit.paint import (
    COLUMN,
    Line,
    Piece,
    beside,
    blank,
    cells,
    centre,
    exactly,
    heading,
    inset,
    midway,
    rule,
    wrap,
)
from fichead_net.screen.widgets import banners, cards, felt
from fichead_net.screen.widgets.cards import Face
from fichead_net.ui.model.tableau import Tableau

Pane = Callable[[int, int], list[Line]]
"""Fills a width and a height."""

SIDE_FROM = 118  # columns, from which there is a pane beside the table
CENTRED_FROM = 100  # columns, from which the status and the typing line are centred
_HEADED_FROM = 5  # lines, from which the talk can spare one for its heading


class Scene(Struct, frozen=True, kw_only=True):
    """All that is drawn, from the top down."""

    header: Line
    table: Tableau
    side: Pane | None = None  # in a wide window
    talk: Pane
    talk_needs: int = 0  # the least lines for the talk, even if the table must shrink
    talk_wants: int | None = None  # the lines to keep for the talk, if its length is known
    status: Sequence[Piece] = ()  # paragraphs
    faces: Sequence[Face] | None = None  # the hand at the foot, unless there is never one
    entry: Callable[[int], Line] | None = None  # the line for typing, at a width
    keys: Line


class _Share(NamedTuple):
    """The lines that go to each part. The table has what is left."""

    hand: int
    talk: int
    rule: int
    spare: int = 0  # lines that the table must have beyond its minimum, for this share to apply


_LARGE_HAND = cards.LARGE.height + 1
_SMALL_HAND = cards.SMALL.height + 1
_SHARES = [  # the best first
    _Share(_LARGE_HAND, talk=5, rule=1, spare=17),
    _Share(_LARGE_HAND, talk=3, rule=1, spare=3),
    _Share(_SMALL_HAND, talk=3, rule=1),
    _Share(_SMALL_HAND, talk=3, rule=0),
    _Share(_SMALL_HAND, talk=1, rule=0),
    _Share(1, talk=1, rule=0),
]


def side_width(width: int) -> int:
    return min(54, max(38, 2 * width // 7)) if width >= SIDE_FROM else 0


def paint(scene: Scene, width: int, height: int) -> list[Line]:
    side = side_width(width) if scene.side else 0
    main = width - side
    said = _status(scene, main)
    entry = _entry(scene, main)
    room = height - 2 - len(entry)  # less the header and the keys
    # Two lines are kept for the status where they can be spared, so that the cards stay still.
    steady = [*exactly([], 2 - len(said)), *said]
    share = _share(scene, main, room - len(steady))
    if share:
        said = steady
        hand = _hand(scene, main, share.hand)
    else:
        share = _Share(1, talk=1, rule=0)
        hand = cards.fan(scene.faces or (), main, 1)
        most = max(1, room - len(hand) - felt.least(scene.table))
        if len(said) > most:  # the first paragraph alone is better than half of the second
            said = _status(replace(scene, status=scene.status[:1]), main)[:most]

    room -= len(said) + len(hand) + share.rule
    for_table = min(room, max(room - _kept_for_talk(scene, share), felt.least(scene.table)))
    is_announced = _announces(scene, share.hand)
    table = felt.draw(
        replace(scene.table, banner="") if is_announced else scene.table, main, for_table
    )
    for_talk = max(0, room - len(table))
    talk = scene.talk(main, for_talk)
    body = [*table, *exactly(talk, for_talk), *said, *hand]
    if scene.side and side:
        body = beside(body, scene.side(side, len(body)), main)
    return [scene.header, *body, *entry, *[rule(width)][: share.rule], scene.keys]


def talk_pane(talk: Pane, width: int, height: int) -> list[Line]:
    """What people say, under a heading if there is room for one."""
    if height < _HEADED_FROM:
        return talk(width, height)
    return [heading("Talk", width), *talk(width, height - 1)]


def _entry(scene: Scene, width: int) -> list[Line]:
    """The line for typing, kept under the cards however wide the window."""
    if scene.entry is None:
        return []
    if width < CENTRED_FROM:
        return [scene.entry(width)]
    return inset([scene.entry(COLUMN)], COLUMN, width)


def _announces(scene: Scene, hand_height: int) -> bool:
    has_an_empty_hand = scene.faces is not None and not scene.faces
    return bool(scene.table.banner) and has_an_empty_hand and hand_height >= _SMALL_HAND


def _hand(scene: Scene, width: int, height: int) -> list[Line]:
    """My hand. Between hands its room is kept, and an occasion is announced there."""
    if scene.faces is None:
        return []
    if _announces(scene, height):
        box = banners.boxed(scene.table.banner, width, "bad")
        return midway([centre(line, width) for line in box], height)
    lines = cards.fan(scene.faces, width, height)
    return exactly(lines, max(height, len(lines)))


def _status(scene: Scene, width: int) -> list[Line]:
    indent = 1 if width < 60 else 2
    said = []
    for words, style, _ in scene.status:
        edge = Piece(" ", style)  # so that words on a plate have a margin
        rows = [[edge, *row[1:], edge] for row in wrap(words, width, style, indent)]
        if width >= CENTRED_FROM:
            said += [centre(row, width) for row in rows]
        else:
            longest = max(map(cells, rows))
            said += [
                [blank(indent - 1), *row, Piece(" " * (longest - cells(row)), style)]
                for row in rows
            ]
    return said


def _kept_for_talk(scene: Scene, share: _Share) -> int:
    return scene.talk_wants or max(share.talk, scene.talk_needs)


def _share(scene: Scene, width: int, height: int) -> _Share | None:
    """The best way to share out the lines. None if the window is too small for any of _SHARES."""

    def left_by(share: _Share) -> int:
        talk = _kept_for_talk(scene, share)
        hand = 0 if scene.faces is None else share.hand
        return height - hand - talk - share.rule - share.spare

    if least := felt.least_for_cards(scene.table, width):
        for share in _SHARES:
            if left_by(share) >= least:
                return share
    a_line_each = felt.RAILS + len(scene.table.places)
    return next((share for share in _SHARES[2:] if left_by(share) >= a_line_each), None)
