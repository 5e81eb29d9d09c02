"""`fichead audit` and `fichead replay`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from fichead_net.audit.verdict import Audit, DifferentGamesError, Verdict, audit, compare
from fichead_net.seat.view import Exit, Stopped
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.home import SUFFIX, data_folder, past_games
from fichead_net.store.settings import SettingsFile
from fichead_net.transcript.container import TRANSCRIPT
from fichead_net.ui.plain import in_words
from fichead_net.ui.reports import data, explanations, page, text

EXITS = {Verdict.FAIR: Exit.DONE, Verdict.FAILED: Exit.FAILED, Verdict.UNPROVEN: Exit.LOST}


def check(paths: Sequence[Path]) -> tuple[Audit, Sequence[Path]]:
    """With no paths, the latest game. Raises StoreError."""
    paths = paths or past_games(data_folder())[:1]
    if not paths:
        raise StoreError("No game has been saved here yet. Play one, or name a file.")
    try:
        return compare([audit(*disk.read_items(path, TRANSCRIPT)) for path in paths]), paths
    except DifferentGamesError:
        raise StoreError("Those files are of different games. Audit them one at a time.") from None


def run_audit(paths: Sequence[Path], as_json: bool, html: Path | None) -> Stopped:
    checked, paths = check(paths)
    if html:
        _save_page(checked, html, paths)
    if as_json:
        print(data.report(checked))
    else:
        report = text.report(checked)
        print(report if "utf" in sys.stdout.encoding.lower() else in_words(report))
        print("", *(f"File: {disk.shown(path)}" for path in paths), sep="\n")
        if html:
            print(f"Page: {disk.shown(html)}")
        print(f"Verdict: {checked.verdict}.")  # again, since the top may have scrolled away
    return Stopped(EXITS[checked.verdict], "")


def _save_page(checked: Audit, html: Path, paths: Sequence[Path]) -> None:
    try:
        if html.suffix == SUFFIX or (html.exists() and any(map(html.samefile, paths))):
            raise StoreError(
                f"{disk.shown(html)} names a game. Give --html a file such as game.html."
            )
        html.write_text(page.report(checked), encoding="utf-8")
    except OSError as error:
        reason = f"Cannot write {disk.shown(html)}: {error.strerror}. Give --html another file."
        raise StoreError(reason) from None


def run_replay(path: Path | None, plain: bool) -> Stopped:
    from fichead_net.cli.attend import LEFT, Mode, run, usable_mode
    from fichead_net.ui import review

    checked, _ = check([path] if path else [])
    board, verdict = checked.board, checked.verdict
    end = (
        Stopped(Exit.FAILED, explanations.headline(checked)) if verdict is Verdict.FAILED else LEFT
    )
    if not (board and board.closed):
        nothing = "That game has no finished hand to replay."
        return Stopped(end.exit or Exit.LOST, f"{nothing} {end.reason}".strip())
    if plain or usable_mode() is Mode.PLAIN:
        print(*map(in_words, [*review.in_lines(board), explanations.result(board)]), sep="\n")
        return end
    from fichead_net.ui.screen.replay import Replay
    from fichead_net.ui.screen.terminal import Terminal

    async def show() -> Stopped:
        async with Terminal(SettingsFile(data_folder())).opened() as terminal:
            await Replay(board, verdict).run(terminal)
        return end

    return run(show())
