"""Words with a tone, which each front end shows in its own way."""

from typing import NamedTuple


class Words(NamedTuple):
    """A sentence or a label, and who said it if anyone did.

    `style` has any of: faint, strong, note, good, doubt, bad; and for whose turn it is, turn,
    plate and prompt.
    """

    text: str
    style: str = ""
    speaker: str = ""


NOTHING = Words("")
