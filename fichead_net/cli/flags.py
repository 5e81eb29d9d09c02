"""The flags that several commands share. Those for the host's options come from ui/options.py."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import click

from fichead_net.text import BadNameError, capitalised, tidy_name
from fichead_net.ui.forms import Refusal
from fichead_net.ui.options import OPTIONS, HostOption, bot_level

F = TypeVar("F", bound=Callable[..., object])

ASK = "\0"  # what --password gives with no word after it; no argument can hold this


def reading(read: Callable[[str], object]) -> Callable[..., object]:
    """A callback for click that reads a flag's text, if it was given."""

    def callback(
        context: click.Context, option: click.Parameter, typed: str | tuple[str, ...] | None
    ) -> object:
        if typed is None or typed == ():
            return None
        try:
            return read(typed if isinstance(typed, str) else ",".join(typed))
        except (Refusal, BadNameError) as error:
            raise click.BadParameter(str(error)) from None

    return callback


def _before_or_after(context: click.Context, option: click.Parameter, value: bool) -> bool:
    """Take --plain before the command as well as after it."""
    return value or bool(context.find_root().params.get("plain"))


plain = click.option(
    "--plain",
    is_flag=True,
    callback=_before_or_after,
    help="Play line by line, in whole sentences.",
)
password = click.option(
    "--password",
    is_flag=False,
    flag_value=ASK,
    metavar="[WORD]",
    help="The table's password. With no word, it is asked for.",
)


def seat(command: F) -> F:
    """Add the flags of every command that sits at a table."""
    about = "Your name. Default: the last one used."
    flags = [
        click.option("--name", callback=reading(tidy_name), help=about),
        plain,
        click.option("--json", "as_json", is_flag=True, help="JSON Lines, for programs."),
        click.option("--stay", is_flag=True, help="With --json or a pipe: stay for more games."),
    ]
    return _with(command, flags)


def table(*, for_friends: bool) -> Callable[[F], F]:
    """Add the flags of a command that opens a table."""
    about = "The bots' level: easy, normal (the default) or expert."
    flags = [
        click.option(
            "--level", default="normal", callback=reading(bot_level), help=about, metavar="LEVEL"
        ),
        *(_flag(option) for option in OPTIONS if for_friends or not option.host_only),
        click.option("--resume", is_flag=True, help="Carry on with the latest unfinished game."),
    ]
    return lambda command: _with(command, flags)


def changes_in(given: Mapping[str, object], *, resuming: bool) -> dict[str, object]:
    """The value that each option's flag asks for, by field."""
    chosen: dict[str, HostOption] = {}
    changes = {}
    for option in OPTIONS:
        value = given.get(_parameter(option))
        if value is None or value is False or (resuming and not option.on_resume):
            continue
        if rival := chosen.get(option.field):
            raise click.UsageError(f"Choose either {rival.flag} or {option.flag}.")
        chosen[option.field] = option
        changes[option.field] = value if option.argument else option.value
    return changes


def _flag(option: HostOption) -> Callable[[F], F]:
    about = f"{capitalised(option.help)}."
    if option.default:
        about += f" Default: {option.default}."
    if option.argument is None:
        return click.option(option.flag, _parameter(option), is_flag=True, help=about)
    return click.option(
        option.flag,
        _parameter(option),
        callback=reading(option.argument.read),
        multiple=option.argument.repeats,
        metavar=option.argument.name,
        help=about,
    )


def _parameter(option: HostOption) -> str:
    return option.flag.removeprefix("--").replace("-", "_")


def _with(command: F, flags: Sequence[Callable[[F], F]]) -> F:
    for flag in reversed(flags):
        command = flag(command)
    return command
