"""The commands that go over saved games: audit, replay, review, practice and record.

These raise StoreError and OutputError.
"""

import json
import os
import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

import msgspec

from fichead_net.audit.account import account_of
from fichead_net.audit.evening import Evening, audit_evening
from fichead_net.audit.result import result_of
from fichead_net.audit.verdict import Audit, Verdict
from fichead_net.career.copies import Me
from fichead_net.cli.console import Mode
from fichead_net.cli.run import front_end, run
from fichead_net.lines.meter import SpokenProgress
from fichead_net.lines.output import say, warn
from fichead_net.lines.plain import in_words
from fichead_net.reports import account as words
from fichead_net.reports import data, explanations, page, text
from fichead_net.seat.view import LEFT, Exit, Stopped
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.games import (
    audit_each,
    audit_files,
    in_folder,
    latest_evening,
    named_games,
    typed_path,
)
from fichead_net.store.home import SUFFIX, data_folder, past_games
from fichead_net.store.settings import SettingsFile
from fichead_net.ui.coaching import record, replay
from fichead_net.ui.flows import coaching
from fichead_net.ui.flows.coaching import Presenter

EXITS = {Verdict.FAIR: Exit.DONE, Verdict.FAILED: Exit.FAILED, Verdict.UNPROVEN: Exit.LOST}


def run_audit(typed: Sequence[str], evening: bool, as_json: bool, html: str | None) -> Stopped:
    named = _games_meant(typed)
    paths = _with_folders_opened(named)
    if evening:
        paths = latest_evening(paths if typed else past_games(data_folder())) or paths
    audits, unreadable = audit_each(
        paths, SpokenProgress("Checking the games", "Ctrl-C stops.", warn)
    )
    if not audits:
        raise StoreError(" ".join(unreadable.values()))
    night = audit_evening(audits, _me().seat_in)
    if len(night.games) == 1 and paths == named and not (evening or unreadable):
        return _report_game(night.games[0], night.account.games[0].mine, paths, as_json, html)
    stopped = _report_evening(night, unreadable, paths, as_json, html)
    return Stopped(Exit.USAGE, "") if unreadable.keys() & named else stopped


def _report_evening(
    night: Evening, unreadable: dict[Path, str], paths: list[Path], as_json: bool, html: str | None
) -> Stopped:
    problems = list(unreadable.values())
    verdict = night.account.verdict
    saved_page = html and save_page(
        page.of_evening(night, problems), html, f"{min(paths).stem}-evening"
    )
    if as_json:
        say(data.of_evening(night, [str(path) for path in unreadable]))
    else:
        say(text.of_evening(night, problems), "")
        if saved_page:
            say(f"Page: {disk.shown(saved_page)}")
        say(f"Verdict: {verdict}. For all that was checked in a game, audit its file alone.")
    return Stopped(EXITS[verdict], "")


def _report_game(
    checked: Audit, mine: int | None, paths: list[Path], as_json: bool, html: str | None
) -> Stopped:
    saved_page = html and save_page(page.report(checked), html, paths[0].stem)
    if as_json:
        say(data.report(checked))
    else:
        report = text.report(checked, mine=mine)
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
        marks = replay.marks(board, me, SpokenProgress(replay.MEANWHILE, "Ctrl-C stops.", warn))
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
    _present(mode, lambda asker: coaching.practise(asker, _me()))
    return LEFT


def run_record(mode: Mode) -> Stopped:
    """Print the record. Progress goes to standard error."""
    meter = SpokenProgress(record.MEANWHILE, "Ctrl-C stops, and keeps what is done.", warn)
    found = record.look(_me(), meter)
    if mode is Mode.JSON:
        say(json.dumps(msgspec.to_builtins(found)))
    else:
        say(*record.in_lines(found))
    return LEFT


def one_game(typed: Sequence[str], verb: str) -> tuple[Audit, int | None]:
    """The game that is meant, and my seat in it if that can be told."""
    paths = [_with_folders_opened([path])[0] for path in _games_meant(typed)]
    if len(paths) > 1:
        raise StoreError(f"That names {len(paths)} files. {verb} them one at a time.")
    checked = audit_files(paths)
    return checked, _me().seat_in(checked, paths)


def ending(checked: Audit) -> Stopped:
    """How a command on this game ends: a game that failed its audit gives that exit code."""
    if checked.verdict is Verdict.FAILED:
        return Stopped(Exit.FAILED, words.verdict(account_of([result_of(checked)])))
    return Stopped(Exit.DONE, "")


def nothing_to(verb: str, checked: Audit) -> Stopped:
    failure = ending(checked)
    reason = f"That game has no finished hand to {verb}. {failure.reason}".strip()
    return Stopped(failure.exit or Exit.LOST, reason)


def save_page(report: str, typed: str, name: str) -> Path:
    """Write the audit's page to a file or into a folder, and give the file."""
    html = typed_path(typed)
    if os.path.isdir(html):  # noqa: PTH112, which never raises
        html /= f"{name}.html"
    if html.suffix.lower() == SUFFIX:
        raise StoreError(f"{disk.shown(html)} names a game. Give --html a file such as game.html.")
    page.save(report, html)
    return html


def _present(mode: Mode, flow: Callable[[Presenter], Awaitable[None]]) -> None:
    async def presented() -> Stopped:
        async with front_end(mode, SettingsFile(data_folder())) as asker:
            await flow(asker)
        return LEFT

    run(presented())


def _me() -> Me:
    return Me(data_folder(), SettingsFile(data_folder()).default_name)


def _with_folders_opened(named: Sequence[Path]) -> list[Path]:
    """Each folder's games in its place, the latest first."""
    return [one for path in named for one in (in_folder(path) if os.path.isdir(path) else [path])]  # noqa: PTH112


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
