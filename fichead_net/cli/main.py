"""The commands. Each imports what it needs only when it is run, so that the others start fast."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, TypedDict, Unpack

import click
from msgspec.structs import replace

from fichead_net import __version__
from fichead_net.bots.levels import Level
from fichead_net.cli import console, flags
from fichead_net.cli.console import Mode
from fichead_net.lines import output
from fichead_net.lines.input import ask_secret
from fichead_net.lines.jsonl import emit
from fichead_net.lines.output import OutputError
from fichead_net.options import PACE, Hosting, Route
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.seat.view import Exit, Stopped
from fichead_net.store.disk import StoreError
from fichead_net.store.home import data_folder
from fichead_net.store.settings import SettingsFile
from fichead_net.store.unfinished import table_to_resume
from fichead_net.ui.choices import (
    AGAINST_BOTS,
    PARTY,
    WITH_FRIENDS,
    Choice,
    Joining,
    Learning,
    Resuming,
)
from fichead_net.ui.options import flag_for, seconds

INTERRUPTED = 130  # as shells report Ctrl-C. Click's own 1 would read as a failed audit


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with output.writing():  # --help and --version print from in here
            return super().parse_args(ctx, args)


class _Group(_Command, click.Group):
    command_class = _Command


@click.group(
    cls=_Group,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="fichead %(version)s")
@flags.plain
@click.pass_context
def fichead(context: click.Context, plain: bool) -> None:
    """Twenty-Two, a card game for 2 to 6 on one network. With no command, the start screen."""
    if context.invoked_subcommand is None:
        _attend(None, _mode(plain))


@fichead.command()
@click.option(
    "--bots", type=click.IntRange(1, MAX_PLAYERS - 1), default=2, metavar="N", help="Default: 2."
)
@flags.seat
@flags.table(for_friends=False)
def play(
    bots: int,
    level: Level,
    resume: bool,
    name: str | None,
    plain: bool,
    as_json: bool,
    stay: bool,
    **options: object,
) -> None:
    """Play against bots, open to no network."""
    mode = _mode(plain, as_json)
    changes = flags.changes_in(options, resuming=resume)
    if resume:
        _attend(Resuming(_table_to_resume(mode, bots_only=True), changes), mode, stay)
    table = replace(AGAINST_BOTS, name=name or "", pace=0 if as_json else PACE)
    _attend(table.with_bots(bots, level).with_all({"seats": bots + 1, **changes}), mode, stay)


class _Opening(TypedDict):
    """The flags of `host`, apart from those for the table's options."""

    bots: int
    level: Level
    resume: bool
    password: str | None
    name: str | None
    plain: bool
    as_json: bool
    stay: bool


def _hosting(command: Callable[..., None]) -> Callable[..., None]:
    """Add the flags of `host`."""
    bots = click.option(
        "--bots", type=click.IntRange(0, MAX_PLAYERS), default=0, metavar="N", help="Default: none."
    )
    return bots(flags.password(flags.seat(flags.table(for_friends=True)(command))))


@fichead.command()
@_hosting
def host(**given: Unpack[_Opening]) -> None:
    """Open a table for friends to join."""
    _open_a_table(WITH_FRIENDS, {}, **given)


@fichead.command()
@_hosting
def party(**given: Unpack[_Opening]) -> None:
    """Open a table for a room of phones, and run it from this computer's browser."""
    _open_a_table(PARTY, {"phone": True, "party": True}, **given)


def _open_a_table(
    kind: Hosting,
    always: dict[str, object],
    bots: int,
    level: Level,
    resume: bool,
    password: str | None,
    name: str | None,
    plain: bool,
    as_json: bool,
    stay: bool,
    **options: object,
) -> None:
    """Open or resume a table from the flags. `always` has options that are set in either case."""
    mode = _mode(plain, as_json)
    changes = flags.changes_in(options, resuming=resume) | always
    for route in Route:
        if f"{route}_port" in changes and route not in changes:
            raise click.UsageError(f"--{route}-port is of no use alone. Add {flag_for(route)}.")
    if word := _password(password, as_json).strip():
        changes["password"] = word
    if resume:
        _attend(Resuming(_table_to_resume(mode, bots_only=False), changes), mode, stay)
    table = replace(kind, name=name or kind.name).with_bots(bots, level).with_all(changes)
    wanted = bots + table.seated
    if wanted > table.terms.capacity:
        raise click.UsageError(
            f"That needs {wanted} seats, and the table has {table.terms.capacity}. "
            "Ask for fewer --bots."
        )
    _attend(table, mode, stay)


@fichead.command()
@click.argument("address", nargs=-1, metavar="[ADDRESS]")
@flags.password
@click.option("--watch", is_flag=True, help="Look on without playing.")
@click.option(
    "--queue", is_flag=True, help="With --json: if there is no seat now, watch and take the next."
)
@flags.seat
def join(
    address: tuple[str, ...],
    password: str | None,
    watch: bool,
    queue: bool,
    name: str | None,
    plain: bool,
    as_json: bool,
    stay: bool,
) -> None:
    """Join a table, or take your seat back. With no address, list the tables nearby."""
    typed = " ".join(address).strip()
    if as_json and not typed:
        raise click.UsageError("With --json nothing is asked, so give the table's address.")
    joining = Joining(typed, name or "", _password(password, as_json), watch, queue or not as_json)
    _attend(joining, _mode(plain, as_json), stay)


@fichead.command()
@flags.plain
@click.option("--pace", callback=flags.reading(seconds), metavar="SECONDS", help="As for play.")
def learn(plain: bool, pace: float | None) -> None:
    """Learn the game by playing one guided hand."""
    _attend(Learning(PACE if pace is None else pace), _mode(plain))


@fichead.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--json", "as_json", is_flag=True, help="JSON, for programs.")
@click.option("--evening", is_flag=True, help="Every game of the latest evening.")
@click.option("--html", metavar="FILE", help="Also write a page to send to friends.")
def audit(files: tuple[str, ...], evening: bool, as_json: bool, html: str | None) -> None:
    """Check that games were fair: any files or folders, or with none, the latest game."""
    from fichead_net.cli.afterwards import run_audit

    _afterwards(lambda: run_audit(files, evening, as_json, html))


@fichead.command()
@click.argument("file", nargs=-1, metavar="[FILE]")
@flags.plain
def replay(file: tuple[str, ...], plain: bool) -> None:
    """Step through a game with every hand face up. With no file, the latest."""
    from fichead_net.cli.afterwards import run_replay

    _afterwards(lambda: run_replay(file, _mode(plain)))


@fichead.command()
@click.argument("file", nargs=-1, metavar="[FILE]")
@flags.plain
def review(file: tuple[str, ...], plain: bool) -> None:
    """Go over your costliest decisions, and try them again. With no file, the latest game."""
    from fichead_net.cli.afterwards import run_review

    _afterwards(lambda: run_review(file, _mode(plain)))


@fichead.command()
@flags.plain
def practice(plain: bool) -> None:
    """Find the moves that you missed in your past games."""
    from fichead_net.cli.afterwards import run_practice

    _afterwards(lambda: run_practice(_mode(plain)))


@fichead.command()
@click.option("--json", "as_json", is_flag=True, help="JSON, for programs.")
@flags.plain
def record(as_json: bool, plain: bool) -> None:
    """Games, wins, form and the league, from the games saved here."""
    from fichead_net.cli.afterwards import run_record

    _afterwards(lambda: run_record(_mode(plain or not as_json, as_json)))


def _password(given: str | None, as_json: bool) -> str:
    if given != flags.ASK:
        return given or ""
    if as_json:
        raise click.UsageError("With --json nothing is asked, so put the word after --password.")
    password = ask_secret("Password: ")
    if not password:
        raise click.UsageError("No password was typed. For a table with none, omit --password.")
    return password


def _mode(plain: bool, as_json: bool = False) -> Mode:
    if plain and as_json:
        raise click.UsageError("Choose either --plain or --json.")
    if as_json:
        return Mode.JSON
    return Mode.PLAIN if plain else console.usable_mode()


def _table_to_resume(mode: Mode, *, bots_only: bool) -> Path:
    try:
        folder, passed_over = table_to_resume(data_folder(), bots_only=bots_only)
    except StoreError as error:
        _end_visit(Stopped(Exit.LOST, str(error)), mode)
    for game in passed_over:
        output.warn(f"Another saved game was passed over. {game.problem}")
    return folder


def _attend(choice: Choice | None, mode: Mode, stay: bool = False) -> NoReturn:
    """Carry out a choice, or with none the start menu, and exit."""
    file = SettingsFile(data_folder())
    if file.problem and mode is not Mode.SCREEN:
        output.warn(file.problem)
    from fichead_net.cli.run import run

    if choice and mode is Mode.JSON:
        from fichead_net.cli.visits import visit_in_json

        _end_visit(run(visit_in_json(choice, file, stay)), mode)
    from fichead_net.cli.start import sit_down

    _end_visit(run(sit_down(choice, file, mode, stay)), mode)


def _end_visit(stopped: Stopped, mode: Mode) -> NoReturn:
    if mode is Mode.JSON and stopped.exit in (Exit.FAILED, Exit.LOST):
        with suppress(OSError):  # the exit code says it too
            emit("error", reason=stopped.reason)
    output.finish(stopped, for_programs=mode is Mode.JSON)


def _afterwards(command: Callable[[], Stopped]) -> NoReturn:
    try:
        stopped = command()
    except StoreError as error:
        stopped = Stopped(Exit.USAGE, str(error))
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    output.finish(stopped)


class _LogFile(logging.FileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # a folder that cannot be written is reported elsewhere
            super().emit(record)


def _start_logging() -> None:
    logging.raiseExceptions = False
    logging.basicConfig(
        handlers=[_LogFile(data_folder() / "fichead.log", encoding="utf-8", delay=True)],
        format="%(asctime)s %(name)s: %(message)s",
    )
    if os.environ.get("FICHEAD_DEBUG"):
        logging.getLogger("fichead_net").setLevel(logging.DEBUG)


def main() -> None:
    _start_logging()
    try:
        output.prepare()
        # Click would expand *, ~ and %X% in every argument on Windows, passwords included.
        fichead(prog_name="fichead", windows_expand_args=False)
    except OutputError as error:
        # Not 0, for nothing was delivered, and not 1 or 3, which are an audit's verdicts.
        output.finish(Stopped(Exit.USAGE, str(error)))
