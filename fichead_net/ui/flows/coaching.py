"""Review, practice and the record."""

import textwrap
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Protocol, TypeVar

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Board
from fichead_net.career import mistakes
from fichead_net.career.copies import Me
from fichead_net.career.mistakes import Mistake
from fichead_net.career.tally import Tally
from fichead_net.progress import Progress
from fichead_net.ui.coaching import record, study
from fichead_net.ui.coaching.puzzles import Round
from fichead_net.ui.coaching.second_try import SecondTry
from fichead_net.ui.coaching.study import Attempt, Study, StudyKind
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
    if seat is None:
        return
    find = partial(mistakes.costliest, board, [seat])
    found = await asker.wait_for("review", "The coach is going over your decisions", find)
    if found:
        await _go_through(asker, Study(StudyKind.REVIEW, found))
    elif found is not None:
        has_chosen = any(mistakes.decisions(board, [seat]))
        await _tell(asker, "review", study.NO_MISTAKE if has_chosen else study.NO_CHOICE)


async def practise(asker: Presenter, me: Me) -> None:
    with closing(Round(me)) as puzzles:
        first = await _next_puzzle(asker, puzzles)
        if first is None:
            if puzzles.left() == 0:  # or else the wait was cancelled
                await _tell(asker, "practice", study.NO_PUZZLE)
            return
        studying = Study(StudyKind.PRACTICE, [first], to_come=puzzles.left)
        await _go_through(asker, studying)
        while studying.is_over and (puzzle := await _next_puzzle(asker, puzzles)):
            studying.go_on_to(puzzle)
            await _go_through(asker, studying)
    if studying.score:
        await _tell(asker, "practice", f"{studying.score} {study.MORE_PUZZLES}")


async def show_record(asker: Presenter, me: Me) -> None:
    look = partial(record.look, me)
    if found := await asker.wait_for("record", record.MEANWHILE, look):
        await asker.show_record(found)


async def _next_puzzle(asker: Presenter, puzzles: Round) -> Mistake | None:
    if puzzles.is_next_known:  # a page that says to wait would only flicker
        return puzzles.take(Progress())
    meanwhile = "The coach is looking through your past games"
    return await asker.wait_for("practice", meanwhile, puzzles.take)


async def _go_through(asker: Presenter, studying: Study) -> None:
    while attempt := await asker.study(studying):
        hand = SecondTry(attempt.mistake, asker.pace, attempt.move)
        try:
            await asker.play(hand)
        finally:
            await hand.stop()
        studying.note_try(hand.first_move)


async def _tell(asker: Presenter, heading: str, words: str) -> None:
    await asker.read(heading, partial(textwrap.fill, words))
