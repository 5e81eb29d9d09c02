"""Past games, to review, replay or audit."""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import TypeVar

from fichead_net.audit.verdict import Audit
from fichead_net.career.copies import my_seat_in
from fichead_net.reports import text
from fichead_net.screen import asker
from fichead_net.screen.pages.replay import Replay
from fichead_net.screen.toolkit import paint
from fichead_net.screen.toolkit.page import BACK, Back, Page
from fichead_net.screen.toolkit.terminal import Terminal
from fichead_net.screen.widgets.form import Form
from fichead_net.screen.widgets.menu import Cursor, Row
from fichead_net.screen.widgets.reader import Reader
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.games import audit_files
from fichead_net.store.home import past_games
from fichead_net.ui.saved_games import MOST_LISTED, describe_past

T = TypeVar("T")


class Use(Enum):
    """What can be done with a past game."""

    REPLAY = auto()
    REVIEW = auto()
    READ_AUDIT = auto()
    SAVE_AUDIT = auto()


async def browse(terminal: Terminal, home: Path, my_name: str) -> None:
    rows: list[Row[Path | Back]] = [
        Row(f"{number:>2}  {describe_past(path)}", path)
        for number, path in enumerate(past_games(home)[:MOST_LISTED], 1)
    ]
    problem = ""
    cursor = Cursor()
    while chosen := await _choose(terminal, "past games", rows, cursor, problem):
        problem = ""
        try:
            await _open(terminal, chosen, my_name)
        except StoreError as error:
            problem = str(error)


async def _choose(
    terminal: Terminal,
    heading: str,
    rows: Sequence[Row[T | Back]],
    cursor: Cursor,
    problem: str = "",
) -> T | None:
    shown = rows or [Row("There are none yet.", BACK)]
    form: Page[T] = Form[T | Back](heading, lambda: shown, problem=problem, cursor=cursor)
    return await terminal.ask(form)


async def _open(terminal: Terminal, path: Path, my_name: str) -> None:
    checked = audit_files([path])
    board = checked.board
    me = my_seat_in(checked, [path], my_name)
    uses = {}
    if board and board.closed:
        uses = {"Replay it": Use.REPLAY, "Review it with the coach": Use.REVIEW}
    uses |= {"Read the audit": Use.READ_AUDIT, "Save the audit as a web page": Use.SAVE_AUDIT}
    about = disk.shown(path)
    cursor = Cursor()
    while True:
        rows: list[Row[Use | Back]] = [Row(label, use, about=about) for label, use in uses.items()]
        match await _choose(terminal, f"past games · {checked.verdict}", rows, cursor):
            case Use.REPLAY if board:
                await Replay(board, checked.verdict, me).run(terminal)
            case Use.REVIEW if board:
                await asker.review(terminal, board, me)
            case Use.READ_AUDIT:
                await terminal.ask(_audit_page(checked))
            case Use.SAVE_AUDIT:
                about = f"Saved as {disk.shown(_save_page(checked, path))}"
            case _:
                return


def _audit_page(checked: Audit) -> Reader:
    def lines(width: int) -> list[paint.Line]:
        report = text.report(checked, max(20, width - 3))
        return [paint.text("  " + line) for line in report.split("\n")]

    return Reader("audit", lines)


def _save_page(checked: Audit, transcript: Path) -> Path:
    from fichead_net.reports import page

    target = transcript.with_suffix(".html")
    page.save(checked, target)
    return target
