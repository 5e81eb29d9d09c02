"""Keeping the table's talk in sight while another page, such as a review, has the terminal."""

from collections.abc import Awaitable
from typing import Generic, TypeVar

from fichead_net.screen.pages.state import TALK_UNDER_A_COVER, ScreenState
from fichead_net.screen.toolkit.keys import Press
from fichead_net.screen.toolkit.page import LEAST_HEIGHT, Device, Page
from fichead_net.screen.toolkit.paint import Line
from fichead_net.screen.widgets.log import Log
from fichead_net.ui.forms import Back, Preferences

T = TypeVar("T")


class ChatOverlay:
    """A device on which the table's talk stays in sight, whatever page is shown."""

    def __init__(self, device: Device, state: ScreenState) -> None:
        self._device = device
        self._state = state
        self.may_suspend = True  # has no effect: ScreenFront sets the real device's

    @property
    def draws_codes(self) -> bool:
        return self._device.draws_codes

    @property
    def preferences(self) -> Preferences:
        return self._device.preferences

    async def ask(self, page: Page[T]) -> T | None:
        return await self._device.ask(_WithTalk(page, self._state))

    async def show(self, page: Page[object], until: Awaitable[T]) -> T:
        return await self._device.show(_WithTalk(page, self._state), until)

    def redraw(self) -> None:
        self._device.redraw()

    def ring(self) -> None:
        self._device.ring()

    def set_title(self, title: str) -> None:
        self._device.set_title(title)


class _WithTalk(Generic[T]):
    """A page with the talk above its key line, in lines that it can spare."""

    def __init__(self, page: Page[T], state: ScreenState) -> None:
        self._page = page
        self._talk = Log(state.talk.from_people)
        self._state = state

    @property
    def ticking(self) -> bool:
        return self._page.ticking

    def press(self, press: Press) -> T | Back | None:
        return self._page.press(press)

    def paint(self, width: int, height: int) -> list[Line]:
        spare = min(TALK_UNDER_A_COVER, height - LEAST_HEIGHT)
        talk = self._talk.paint(width, spare) if self._state.talk.from_people() else []
        *lines, keys = self._page.paint(width, height - len(talk))
        return [*lines, *talk, keys]
