"""Review, practice and the record, on a terminal. Nothing here opens a file of its own accord."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from fichead_net.board.board import Board
from fichead_net.career.tally import Tally
from fichead_net.screen.front import ScreenFront
from fichead_net.screen.pages.record import RecordPage
from fichead_net.screen.pages.study import StudyPage
from fichead_net.screen.pages.waiting import WaitingPage
from fichead_net.screen.toolkit.page import Device
from fichead_net.screen.toolkit.paint import wrap
from fichead_net.screen.widgets.form import Form
from fichead_net.screen.widgets.menu import Row
from fichead_net.screen.widgets.reader import Reader
from fichead_net.table.pacing import PACE
from fichead_net.threads import Cancelled, Progress
from fichead_net.ui.coaching import record
from fichead_net.ui.coaching.second_try import SecondTry
from fichead_net.ui.coaching.study import WHOSE, Study, StudySource, players, review_of

T = TypeVar("T")


async def study(device: Device, source: StudySource) -> None:
    """Find the mistakes, and go through them until the player leaves."""
    heading = source.kind.value
    found = await _wait_for(device, heading, source.meanwhile, source.find)
    if found is None:
        return
    if not found:
        await device.ask(Reader(heading, lambda width: [[], *wrap(source.if_none, width)]))
        return
    studying = Study(source.kind, found)
    while attempt := await device.ask(StudyPage(studying)):
        hand = SecondTry(attempt.mistake, PACE, attempt.move)
        front = ScreenFront(device, hosting=False, invitations=())
        try:
            await front.run(hand.start(front.tell))
        finally:
            await hand.stop()
        studying.note_try(hand.first_move)


async def review(device: Device, board: Board, seat: int | None) -> None:
    """With no seat, it asks whose."""
    if seat is None:
        rows = [Row(name, seat, about=WHOSE) for name, seat in players(board)]
        seat = await device.ask(Form[int]("review", lambda: rows))
    if seat is not None:
        await study(device, review_of(board, seat))


async def show_record(device: Device, look: Callable[[Progress], Tally]) -> None:
    if found := await _wait_for(device, "record", record.MEANWHILE, look):
        await device.ask(RecordPage(found))


async def _wait_for(
    device: Device, heading: str, meanwhile: str, work: Callable[[Progress], T]
) -> T | None:
    """None if the player cancels."""
    progress = Progress()
    try:
        page = WaitingPage(heading, meanwhile, progress)
        return await device.show(page, asyncio.to_thread(work, progress))
    except Cancelled:
        return None
    finally:
        progress.cancel()  # the window may have closed, and the thread would go on
