"""The full screen, as the flows use it: each thing that they ask for becomes a page."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Board
from fichead_net.career.tally import Tally
from fichead_net.options import PACE
from fichead_net.progress import Cancelled, Progress
from fichead_net.screen.front import ScreenFront
from fichead_net.screen.pages.record import RecordPage
from fichead_net.screen.pages.replay import Replay
from fichead_net.screen.pages.study import StudyPage
from fichead_net.screen.pages.waiting import WaitingPage
from fichead_net.screen.toolkit import paint
from fichead_net.screen.toolkit.page import Device
from fichead_net.screen.widgets.form import FormPage
from fichead_net.screen.widgets.reader import Reader
from fichead_net.seat.view import Stopped
from fichead_net.ui.coaching.study import Attempt, Study
from fichead_net.ui.flows import coaching
from fichead_net.ui.forms import Back, Form, Start
from fichead_net.ui.solo import SoloHand

T = TypeVar("T")


class ScreenAsker:
    """A Presenter that draws on a terminal."""

    pace = PACE

    def __init__(self, device: Device) -> None:
        self._device = device

    async def ask(self, form: Form[T | Back]) -> T | None:
        return await self._device.ask(FormPage[T](form))

    async def attend(self, start: Start) -> Stopped:
        return await ScreenFront(self._device, review_on).run(start)

    async def read(self, heading: str, text: Callable[[int], str]) -> None:
        def lines(width: int) -> list[paint.Line]:
            return [paint.text("  " + line) for line in text(max(20, width - 3)).split("\n")]

        await self._device.ask(Reader(heading, lines))

    async def wait_for(self, heading: str, doing: str, work: Callable[[Progress], T]) -> T | None:
        progress = Progress()
        try:
            page = WaitingPage(heading, doing, progress)
            return await self._device.show(page, asyncio.to_thread(work, progress))
        except Cancelled:
            return None
        finally:
            progress.cancel()  # the window may have closed, and the thread would go on

    async def study(self, studying: Study) -> Attempt | None:
        return await self._device.ask(StudyPage(studying))

    async def play(self, hand: SoloHand) -> None:
        await self.attend(hand.start)

    async def replay(self, board: Board, verdict: Verdict, me: int | None) -> None:
        await Replay(board, verdict, me).run(self._device)

    async def show_record(self, found: Tally) -> None:
        await self._device.ask(RecordPage(found))


async def review_on(device: Device, board: Board, seat: int) -> None:
    await coaching.review(ScreenAsker(device), board, seat)
