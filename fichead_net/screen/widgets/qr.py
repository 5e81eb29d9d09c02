"""A QR code in terminal cells, each of which holds two of its squares."""

from functools import lru_cache
from itertools import zip_longest

from fichead_net.orders import Invitation
from fichead_net.screen.toolkit.paint import Line, Piece
from fichead_net.ui import invitations

# By whether the upper and the lower square are dark. Only the lower half is ever a glyph, since
# wide line spacing would leave gaps in a full block.
_CELLS = {
    (True, True): Piece(" ", "qr"),
    (True, False): Piece("▄", "qr"),
    (False, True): Piece("▄", "qr chosen"),
    (False, False): Piece(" ", "qr chosen"),
}


@lru_cache(maxsize=1)
def for_phones(phones: Invitation) -> list[Line]:
    """The code that phones scan, with its light border."""
    rows = list(invitations.qr_code(phones).matrix_iter())
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
    return [
        [_CELLS[bool(upper), bool(lower)] for upper, lower in zip(*pair, strict=True)]
        for pair in pairs
    ]
