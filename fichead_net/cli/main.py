"""The commands."""

import io
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, Unpack

import click
from msgspec.structs import replace

from fichead_net import __version__
from fichead_net.cli import options
from fichead_net.rules.game import MAX_PLAYERS, MIN_PLAYERS
from fichead_net.seat.view import Exit, Stopped
from fichead_net.store.disk import StoreError
from fichead_net.store.home import data_folder
from fichead_net.store.settings import SettingsFile
from fichead_net.table.timers import PACE
from fichead_net.ui.choices import Choice, Joining, Learning, OldTable
from fichead_net.ui.jsonl import emit


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="fichead %(version)s")
@options.plain
@click.pass_context
def fichead(context: click.Context, plain: bool) -> None:
    """Twenty-Two, a card game for 2 to 6 on one network. With no command, the start screen."""
    if context.invoked_subcommand is None:
        _attend(None, plain, as_json=False)


@fichead.command()
@click.option(
    "--bots", type=click.IntRange(1, MAX_PLAYERS - 1), default=2, metavar="N", help="Default: 2."
)
@options.seat
@options.table
def play(bots: int, plain: bool, as_json: bool, **given: Unpack[options.TableOptions]) -> None:
    """Play against bots, open to no network."""
    if given["resume"]:
        _attend(OldTable(True, pace=given["pace"], think_ms=given["think"]), plain, as_json)
    table = options.new_table(given, bots, seats=bots + 1, pace=0 if as_json else PACE)
    _attend(table, plain, as_json)


@fichead.command()
@click.option(
    "--players",
    type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS),
    metavar="N",
    help="Start as soon as this many seats are taken, bots and host included.",
)
@click.option(
    "--bots", type=click.IntRange(0, MAX_PLAYERS), default=0, metavar="N", help="Default: none."
)
@click.option("--no-seat", is_flag=True, help="Deal without playing.")
@click.option("--bind", metavar="ADDRESS", help="Where to listen. Default: every interface.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 22222, or the next free."
)
@options.password
@click.option("--hints", is_flag=True, help="Let the players ask for hints.")
@options.seat
@options.table
def host(
    players: int | None,
    bots: int,
    no_seat: bool,
    bind: str | None,
    port: int | None,
    password: str | None,
    hints: bool,
    plain: bool,
    as_json: bool,
    **given: Unpack[options.TableOptions],
) -> None:
    """Open a table for friends to join."""
    bind = bind and bind.strip().strip("[]")
    if given["resume"]:
        old = OldTable(bind=bind, port=port, pace=given["pace"], think_ms=given["think"])
        _attend(old, plain, as_json)
    if (wanted := bots + (not no_seat)) > (players or MAX_PLAYERS):
        raise click.UsageError(
            f"That needs {wanted} seats, and the table has {players or MAX_PLAYERS}. "
            "Ask for fewer --bots."
        )
    table = replace(
        options.new_table(given, bots, seats=players or 0, hints=hints),
        online=True,
        seated=not no_seat,
        bind=bind or "",
        port=port,
        password=_password(password, as_json),
    )
    _attend(table, plain, as_json)


@fichead.command()
@click.argument("address", nargs=-1, metavar="[ADDRESS]")
@options.password
@click.option("--watch", is_flag=True, help="Look on without playing.")
@options.seat
def join(
    address: tuple[str, ...],
    password: str | None,
    watch: bool,
    name: str | None,
    plain: bool,
    as_json: bool,
) -> None:
    """Join a table, or take your seat back. With no address, list the tables nearby."""
    typed = " ".join(address).strip()
    if as_json and not typed:
        raise click.UsageError("With --json nothing is asked, so give the table's address.")
    _attend(Joining(typed, name, _password(password, as_json), watch), plain, as_json)


@fichead.command()
@options.plain
@click.option("--pace", callback=options.seconds(60), metavar="SECONDS", help="As for play.")
def learn(plain: bool, pace: float | None) -> None:
    """Learn the game by playing one guided hand."""
    _attend(Learning(PACE if pace is None else pace), plain, as_json=False)


@fichead.command()
@click.argument("files", nargs=-1, type=Path, metavar="[FILE]...")
@click.option("--json", "as_json", is_flag=True, help="JSON, for programs.")
@click.option("--html", type=Path, metavar="FILE", help="Also write a page to send to friends.")
def audit(files: tuple[Path, ...], as_json: bool, html: Path | None) -> None:
    """Check that a game was fair. With no file, the latest; several must be copies of one."""
    from fichead_net.cli.afterwards import run_audit

    _afterwards(lambda: run_audit(files, as_json, html))


@fichead.command()
@click.argument("file", required=False, type=Path)
@options.plain
def replay(file: Path | None, plain: bool) -> None:
    """Step through a game with every hand face up. With no file, the latest."""
    from fichead_net.cli.afterwards import run_replay

    _afterwards(lambda: run_replay(file, plain))


def _password(given: str | None, as_json: bool) -> str:
    if given != options.ASK:
        return given or ""
    if as_json:
        raise click.UsageError("With --json nothing is asked, so put the word after --password.")
    return str(click.prompt("Password", hide_input=True, err=True))


def _attend(choice: Choice | None, plain: bool, as_json: bool) -> NoReturn:
    from fichead_net.cli.attend import Mode, run, usable_mode
    from fichead_net.cli.start import in_lines, on_screen

    if plain and as_json:
        raise click.UsageError("Choose either --plain or --json.")
    mode = Mode.JSON if as_json else Mode.PLAIN if plain else usable_mode()
    file = SettingsFile(data_folder())
    if file.problem and mode is not Mode.SCREEN:
        print(file.problem, file=sys.stderr)
    finished = run(on_screen(choice, file) if mode is Mode.SCREEN else in_lines(choice, file, mode))
    if as_json and finished.exit in (Exit.FAILED, Exit.LOST):
        emit("error", reason=finished.reason)
    _exit(finished, quiet=as_json)


def _afterwards(command: Callable[[], Stopped]) -> NoReturn:
    try:
        _exit(command())
    except StoreError as error:
        _exit(Stopped(Exit.USAGE, str(error)))


def _exit(finished: Stopped, *, quiet: bool = False) -> NoReturn:
    if finished.reason:
        with suppress(OSError):
            print(finished.reason, file=sys.stderr if finished.exit or quiet else sys.stdout)
    try:
        sys.stdout.flush()
    except OSError:  # no one is reading, and Python would complain of that on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(finished.exit)


class _LogFile(logging.FileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # a folder that cannot be written is reported elsewhere
            super().emit(record)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    logging.raiseExceptions = False
    logging.basicConfig(
        handlers=[_LogFile(data_folder() / "fichead.log", encoding="utf-8", delay=True)],
        format="%(asctime)s %(name)s: %(message)s",
    )
    if os.environ.get("FICHEAD_DEBUG"):
        logging.getLogger("fichead_net").setLevel(logging.DEBUG)
    fichead(prog_name="fichead")
