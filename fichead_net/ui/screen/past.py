"""Past games, to replay or to audit."""

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from fichead_net.audit.verdict import audit
from fichead_net.board.findings import Fault
from fichead_net.board.history import History
from fichead_net.board.verifier import fold
from fichead_net.store import disk
from fichead_net.store.disk import StoreError, saving
from fichead_net.store.home import past_games
from fichead_net.text import as_text, listing
from fichead_net.transcript.codec import DecodeError
from fichead_net.transcript.container import TRANSCRIPT
from fichead_net.transcript.entries import End, read_entry
from fichead_net.transcript.records import body_of
from fichead_net.ui.reports import page, text
from fichead_net.ui.screen import paint
from fichead_net.ui.screen.form import Form, Reader, Row
from fichead_net.ui.screen.replay import Replay
from fichead_net.ui.screen.terminal import Terminal

T = TypeVar("T")
MOST_LISTED = 50


def describe(path: Path) -> str:
    """From the first two records and the last, unchecked, so that a long list opens at once."""
    try:
        when = datetime.fromtimestamp(path.stat().st_mtime)
        records = disk.read_items(path, TRANSCRIPT)[0].items
        verified = fold(records[:2])
        last = read_entry(body_of(records[-1])) if records else None
    except (OSError, StoreError, Fault, DecodeError):
        return f"{as_text(path.name)} cannot be read"
    names = verified.board.names if isinstance(verified, History) else ()
    won = [
        name for seat, name in enumerate(names) if isinstance(last, End) and seat in last.winners
    ]
    outcome = f"{listing(won)} won" if won else "unfinished"
    return f"{when:%d %b %Y, %H:%M}  {outcome} · {listing(names or ['no players'])}"


async def _choose(
    terminal: Terminal, heading: str, options: dict[str, T], about: str = "", problem: str = ""
) -> T | None:
    form = Form[T](heading, lambda: rows)
    rows = [Row(label, partial(form.finish, it), about=about) for label, it in options.items()]
    rows = rows or [Row("There are none yet.", partial(form.finish, None))]
    form.problem = problem
    return await terminal.show(form, form.result)


async def browse(terminal: Terminal, home: Path) -> None:
    paths, problem = past_games(home)[:MOST_LISTED], ""
    games = {f"{number:>2}  {describe(path)}": path for number, path in enumerate(paths, 1)}
    while chosen := await _choose(terminal, "past games", games, problem=problem):
        problem = ""
        try:
            await _open(terminal, chosen)
        except StoreError as error:
            problem = str(error)


async def _open(terminal: Terminal, path: Path) -> None:
    checked, about = audit(*disk.read_items(path, TRANSCRIPT)), disk.shown(path)
    board = checked.board
    options = {"Replay it": "replay"} if board and board.closed else {}
    options |= {"Read the audit": "audit", "Save the audit as a web page": "page"}
    while True:
        match await _choose(terminal, f"past games · {checked.verdict}", options, about):
            case "replay" if board:
                await Replay(board, checked.verdict).run(terminal)
            case "audit":
                reader = Reader(
                    "audit",
                    lambda width: [
                        paint.text("  " + line)
                        for line in text.report(checked, max(20, width - 3)).split("\n")
                    ],
                )
                await terminal.show(reader, reader.result)
            case "page":
                with saving(target := path.with_suffix(".html")):
                    target.write_text(page.report(checked), encoding="utf-8")
                about = f"Saved as {disk.shown(target)}"
            case _:
                return
