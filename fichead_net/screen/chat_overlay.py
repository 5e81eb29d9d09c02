"""Pages that take the whole terminal in the middle of a visit, as a review does."""

from collections.abc import Awaitable
from typing import Generic, TypeVar

from fichead_net.screen.toolkit.keys import Press
from fichead_net.screen.toolkit.page import LEAST_HEIGHT, Back, Device, Page, Preferences
from fichead_net.screen.toolkit.paint import Line
from fichead_net.ui.model.talk import TALK_UNDER_A_COVER, Talk

T = TypeVar("T")


class ChatOverlay:
    """A device on which the table's talk stays in sight, whatever page is shown."""

    def __init__(self, device: Device, talk: Talk) -> None:
        self._device = device
        self._talk = talk

    @property
    def preferences(self) -> Preferences:
        return self._device.preferences

    async def ask(self, page: Page[T]) -> T | None:
        return await self._device.ask(_WithTalk(page, self._talk))

    async def show(self, page: Page[object], until: Awaitable[T]) -> T:
        return await self._device.show(_WithTalk(page, self._talk), until)

    def redraw(self) -> None:
        self._device.redraw()

    def ring(self) -> None:
        self._device.ring()

    def set_title(self, title: str) -> None:
        self._device.set_title(title)


class _WithTalk(Generic[T]):
    """The talk goes above the key line, in lines that the page can spare."""

    def __init__(self, page: Page[T], talk: Talk) -> None:
        self._page = page
        self._talk = talk

    @property
    def ticking(self) -> bool:
        return self._page.ticking

    def press(self, press: Press) -> T | Back | None:
        return self._page.press(press)

    def paint(self, width: int, height: int) -> list[Line]:
        spare = min(TALK_UNDER_A_COVER, height - LEAST_HEIGHT)
        talk = self._talk.paint(width, spare) if self._talk.has_speech else []
        *lines, keys = self._page.paint(width, height - len(talk))
        return [*lines, *talk, keys]
