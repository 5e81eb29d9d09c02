"""Review, practice and the record, as commands and from plain mode's menus.

These raise StoreError and OutputError.
"""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from fichead_net.board.board import Board
from fichead_net.cli import afterwards, console
from fichead_net.cli.console import Mode
from fichead_net.cli.plain_menu import Quit, choose
from fichead_net.cli.run import LEFT, run
from fichead_net.cli.wiring import default_name
from fichead_net.lines import asker, output
from fichead_net.seat.view import Exit, Stopped
from fichead_net.store.home import data_folder
from fichead_net.store.settings import SettingsFile
from fichead_net.threads import Progress
from fichead_net.ui.coaching import record, replay, study

T = TypeVar("T")


def run_review(typed: Sequence[str], mode: Mode) -> Stopped:
    checked, seat = afterwards.one_game(typed, "Review")
    board = checked.board
    if not (board and board.closed):
        return afterwards.nothing_to("review", checked)
    if mode is Mode.SCREEN:
        from fichead_net.screen import asker

        afterwards.on_a_terminal(lambda terminal: asker.review(terminal, board, seat))
    else:
        _in_lines(review_in_lines(board, seat))
    return afterwards.ending(checked)


def run_practice(mode: Mode) -> Stopped:
    home = data_folder()
    name = default_name(SettingsFile(home))
    if mode is Mode.SCREEN:
        from fichead_net.screen import asker

        afterwards.on_a_terminal(lambda terminal: asker.study(terminal, study.practice(home, name)))
    else:
        _in_lines(practice_in_lines(home, name))
    return Stopped(Exit.DONE, "")


async def review_in_lines(board: Board, seat: int | None) -> None:
    """With no seat, it asks whose. Raises Quit."""
    if seat is None:
        seat = await choose(study.WHOSE, study.players(board))
    if seat is not None:
        await _study(study.review_of(board, seat))


async def practice_in_lines(home: Path, my_name: str) -> None:
    await _study(study.practice(home, my_name))


async def record_in_lines(home: Path, my_name: str) -> None:
    if found := await _wait_for(record.MEANWHILE, partial(record.look, home, my_name)):
        output.say(*record.in_lines(found))


async def replay_in_lines(board: Board, seat: int | None) -> None:
    """If the coach is stopped, the game is told without its marks."""
    marks = await _wait_for(replay.MEANWHILE, partial(replay.marks, board, seat))
    afterwards.replay_in_lines(board, marks or {})


async def _wait_for(meanwhile: str, work: Callable[[Progress], T]) -> T | None:
    with output.writing():
        return await asker.wait_for(meanwhile, work, person=console.is_a_person_typing())


async def _study(source: study.StudySource) -> None:
    with output.writing():
        await asker.study(source, person=console.is_a_person_typing())


def _in_lines(work: Awaitable[None]) -> None:
    async def converse() -> Stopped:
        with suppress(Quit):
            await work
        return LEFT

    run(converse())
