"""The commands that go over saved games: audit, replay, review, practice and record.

These raise StoreError and OutputError.
"""

import json
import os
import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

import msgspec

from fichead_net.audit.verdict import Audit, Verdict
from fichead_net.career.copies import my_seat_in
from fichead_net.cli.console import Mode
from fichead_net.cli.run import front_end, run
from fichead_net.lines.meter import Meter
from fichead_net.lines.output import say, warn
from fichead_net.lines.plain import in_words
from fichead_net.reports import data, explanations, page, text
from fichead_net.seat.view import LEFT, Exit, Stopped
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.games import audit_files, named_games, typed_path
from fichead_net.store.home import SUFFIX, data_folder, past_games
from fichead_net.store.settings import SettingsFile
from fichead_net.ui.coaching import record, replay
from fichead_net.ui.flows import coaching
from fichead_net.ui.flows.coaching import Presenter

EXITS = {Verdict.FAIR: Exit.DONE, Verdict.FAILED: Exit.FAILED, Verdict.UNPROVEN: Exit.LOST}


def run_audit(typed: Sequence[str], as_json: bool, html: str | None) -> Stopped:
    paths = _games_meant(typed)
    checked = audit_files(paths)
    saved_page = None if html is None else save_page(checked, typed_path(html), paths[0])
    if as_json:
        say(data.report(checked))
    else:
        report = text.report(checked)
        has_suits = "utf" in sys.stdout.encoding.lower()
        say(report if has_suits else in_words(report), "")
        say(*(f"File: {disk.shown(path)}" for path in paths))
        if saved_page:
            say(f"Page: {disk.shown(saved_page)}")
        say(explanations.last_line(checked))
    return Stopped(EXITS[checked.verdict], "")


def run_replay(typed: Sequence[str], mode: Mode) -> Stopped:
    checked, me = one_game(typed, "Replay")
    board = checked.board
    if not (board and board.closed):
        return nothing_to("replay", checked)
    if mode is Mode.SCREEN:
        _present(mode, lambda asker: asker.replay(board, checked.verdict, me))
    else:  # progress goes to standard error, so that the output is the game alone
        marks = replay.marks(board, me, Meter(replay.MEANWHILE, "Ctrl-C stops.", warn))
        say(*map(in_words, [*replay.in_lines(board, marks), explanations.result(board)]))
    return ending(checked)


def run_review(typed: Sequence[str], mode: Mode) -> Stopped:
    checked, seat = one_game(typed, "Review")
    board = checked.board
    if not (board and board.closed):
        return nothing_to("review", checked)
    _present(mode, lambda asker: coaching.review(asker, board, seat))
    return ending(checked)


def run_practice(mode: Mode) -> Stopped:
    home = data_folder()
    _present(mode, lambda asker: coaching.practise(asker, home, SettingsFile(home).default_name))
    return LEFT


def run_record(mode: Mode) -> Stopped:
    """Print the record. Progress goes to standard error."""
    meter = Meter(record.MEANWHILE, "Ctrl-C stops, and keeps what is done.", warn)
    home = data_folder()
    found = record.look(home, SettingsFile(home).default_name, meter)
    if mode is Mode.JSON:
        say(json.dumps(msgspec.to_builtins(found)))
    else:
        say(*record.in_lines(found))
    return LEFT


def one_game(typed: Sequence[str], verb: str) -> tuple[Audit, int | None]:
    """The game that is meant, and my seat in it if that can be told."""
    paths = _games_meant(typed)
    if len(paths) > 1:
        raise StoreError(f"That names {len(paths)} files. {verb} them one at a time.")
    checked = audit_files(paths)
    return checked, my_seat_in(checked, paths, SettingsFile(data_folder()).default_name)


def ending(checked: Audit) -> Stopped:
    """How a command on this game ends: a game that failed its audit gives that exit code."""
    if checked.verdict is Verdict.FAILED:
        return Stopped(Exit.FAILED, explanations.headline(checked))
    return Stopped(Exit.DONE, "")


def nothing_to(verb: str, checked: Audit) -> Stopped:
    failure = ending(checked)
    reason = f"That game has no finished hand to {verb}. {failure.reason}".strip()
    return Stopped(failure.exit or Exit.LOST, reason)


def save_page(checked: Audit, html: Path, game: Path) -> Path:
    """Write the audit's page to a file or into a folder, and give the file."""
    if os.path.isdir(html):  # noqa: PTH112, which never raises
        html /= f"{game.stem}.html"
    if html.suffix.lower() == SUFFIX:
        raise StoreError(f"{disk.shown(html)} names a game. Give --html a file such as game.html.")
    page.save(checked, html)
    return html


def _present(mode: Mode, flow: Callable[[Presenter], Awaitable[None]]) -> None:
    async def presented() -> Stopped:
        async with front_end(mode, SettingsFile(data_folder())) as asker:
            await flow(asker)
        return LEFT

    run(presented())


def _games_meant(typed: Sequence[str]) -> list[Path]:
    """The files that the arguments name, or with none, the latest game."""
    home = data_folder()
    if not typed:
        if games := past_games(home):
            return games[:1]
        raise StoreError("No game has been saved here yet. Play one, or name a file.")
    # A path with spaces in it, typed with no quotes, arrives in pieces.
    as_one = named_games(" ".join(typed), home)
    if all(map(os.path.exists, as_one)):
        return as_one
    return [path for one in typed for path in named_games(one, home)]
