"""Review, practice and the record."""

import textwrap
from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Board
from fichead_net.career.copies import Me
from fichead_net.career.tally import Tally
from fichead_net.progress import Progress
from fichead_net.ui.coaching import record, study
from fichead_net.ui.coaching.second_try import SecondTry
from fichead_net.ui.coaching.study import Attempt, Study, StudySource
from fichead_net.ui.forms import Asker, Back, Form, Row
from fichead_net.ui.solo import SoloHand

T = TypeVar("T")


class Presenter(Asker, Protocol):
    """An Asker on the player's own computer, which can also show their saved games."""

    @property
    def pace(self) -> float:
        """The pace for a hand that is played again."""

    async def read(self, heading: str, text: Callable[[int], str]) -> None:
        """Show text, which is laid out for a given width."""

    async def wait_for(self, heading: str, doing: str, work: Callable[[Progress], T]) -> T | None:
        """Run long work in a thread, and show its progress. None if the person cancels it."""

    async def study(self, studying: Study) -> Attempt | None:
        """Show mistakes until one is to be tried again. None if the person backs out."""

    async def play(self, hand: SoloHand) -> None: ...

    async def replay(self, board: Board, verdict: Verdict, me: int | None) -> None: ...

    async def show_record(self, found: Tally) -> None: ...


async def review(asker: Presenter, board: Board, seat: int | None) -> None:
    """Go over one seat's costliest decisions. With no seat, it asks whose."""
    if seat is None:
        people_first = sorted(range(len(board.names)), key=lambda seat: seat in board.bots)
        rows: list[Row[int | Back]] = [Row(board.names[seat], seat) for seat in people_first]
        whose = "Whose decisions shall the coach go over?"
        seat = await asker.ask(Form("review", lambda: rows, note=whose))
    if seat is not None:
        await _go_through(asker, study.review_of(board, seat))


async def practise(asker: Presenter, me: Me) -> None:
    await _go_through(asker, study.practice(me))


async def show_record(asker: Presenter, me: Me) -> None:
    look = partial(record.look, me)
    if found := await asker.wait_for("record", record.MEANWHILE, look):
        await asker.show_record(found)


async def _go_through(asker: Presenter, source: StudySource) -> None:
    heading = source.kind.value
    found = await asker.wait_for(heading, source.meanwhile, source.find)
    if found is None:
        return
    if not found:
        await asker.read(heading, partial(textwrap.fill, source.if_none))
        return
    studying = Study(source.kind, found)
    while attempt := await asker.study(studying):
        hand = SecondTry(attempt.mistake, asker.pace, attempt.move)
        try:
            await asker.play(hand)
        finally:
            await hand.stop()
        studying.note_try(hand.first_move)
    if studying.score:
        await asker.read(heading, partial(textwrap.fill, studying.score))
