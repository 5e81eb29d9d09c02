"""What a page is, and what it may ask of the terminal that shows it.

A page does no I/O and waits for nothing: keys go in, and lines and outcomes come out.
"""

from collections.abc import Awaitable
from typing import Protocol, TypeVar

from fichead_net.screen.toolkit.keys import Press
from fichead_net.screen.toolkit.paint import Line
from fichead_net.ui.forms import Back, Preferences

Outcome = TypeVar("Outcome", covariant=True)
T = TypeVar("T")

LEAST_HEIGHT = 10  # lines: the lowest window in which every page fits


class Page(Protocol[Outcome]):
    """Something that fills the window."""

    @property
    def ticking(self) -> bool:
        """Whether it changes with time alone. If not, an idle screen costs nothing."""

    def paint(self, width: int, height: int) -> list[Line]:
        """Paint the page.

        It all fits from 40 by 10 upwards, and below that the terminal cuts it.
        """

    def press(self, press: Press) -> Outcome | Back | None:
        """Take a key, and give the outcome. None if it has settled nothing yet."""


class Device(Protocol):
    """As much of a Terminal as the front end uses."""

    may_suspend: bool  # if not, Ctrl-Z goes to the page, which can say why

    @property
    def draws_codes(self) -> bool:
        """Whether a QR code would scan: it needs half blocks, and black on white."""

    @property
    def preferences(self) -> Preferences: ...

    async def ask(self, page: Page[T]) -> T | None: ...

    async def show(self, page: Page[object], until: Awaitable[T]) -> T: ...

    def redraw(self) -> None: ...

    def ring(self) -> None: ...

    def set_title(self, title: str) -> None: ...
