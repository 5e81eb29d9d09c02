"""The options that several commands share, and how loosely typed values are read."""

import re
import unicodedata
from collections.abc import Callable
from math import ceil
from typing import TypedDict, TypeVar

import click
from msgspec import UNSET

from fichead_net.bots.levels import THINK_MS, Level
from fichead_net.rules.house import HouseRule, HouseRules
from fichead_net.table.pacing import PACE
from fichead_net.text import BadNameError, as_keyword, as_text, listing, tidy_name
from fichead_net.transcript.entries import DealKind
from fichead_net.ui.choices import NewTable
from fichead_net.wire.limits import MAX_TURN_TIME, WAIT_BUDGET
from fichead_net.wire.messages import Terms

F = TypeVar("F", bound=Callable[..., object])
ASK = "\0"  # what --password gives with no word after it; no argument can hold this


class TableOptions(TypedDict):
    """What `play` and `host` have in common."""

    name: str | None
    level: Level
    think: int | None
    pace: float | None
    turn_time: float
    wait: float | None
    rules: HouseRules
    blind: bool
    open_deal: bool
    resume: bool


def new_table(
    given: TableOptions,
    bots: int,
    seats: int,
    deal: DealKind,
    pace: float = PACE,
    hints: bool = False,
) -> NewTable:
    """`deal` and `pace` serve if none was given."""
    if given["blind"] and given["open_deal"]:
        raise click.UsageError("Choose either --blind or --open.")
    if given["blind"] or given["open_deal"]:
        deal = DealKind.BLIND if given["blind"] else DealKind.OPEN
    turn_ms = ceil(1000 * given["turn_time"])
    wait_ms = UNSET if given["wait"] is None else ceil(1000 * given["wait"])
    return NewTable(
        online=False,
        name=given["name"],
        bots=bots,
        level=given["level"],
        terms=Terms(deal, given["rules"], turn_ms, seats, hints, wait_ms),
        pace=pace if given["pace"] is None else given["pace"],
        think_ms=THINK_MS if given["think"] is None else given["think"],
    )


def _plain(context: click.Context, option: click.Parameter, value: bool) -> bool:
    """It means the same before the command as after it."""
    return value or bool(context.find_root().params.get("plain"))


def _name(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    try:
        return None if value is None else tidy_name(value)
    except BadNameError as error:
        raise click.BadParameter(str(error)) from None


def _level(context: click.Context, option: click.Parameter, value: str) -> Level:
    word = as_keyword(value)
    if word not in list(Level):
        raise click.BadParameter(f"The levels are {listing(Level)}.")
    return Level(word)


def _rules(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> HouseRules:
    named = {as_keyword(one) for one in ",".join(values).split(",")}
    if unknown := named - {"", *HouseRule}:
        raise click.BadParameter(
            f"There is no rule called {as_text(min(unknown))}. They are {listing(HouseRule)}."
        )
    return tuple(rule for rule in HouseRule if rule in named)


def seconds(most: int) -> Callable[[click.Context, click.Parameter, str | None], float | None]:
    """A reader of times such as 30, 1.5, "1,5" and "30s"."""

    def read(context: click.Context, option: click.Parameter, value: str | None) -> float | None:
        if value is None:
            return None
        text = unicodedata.normalize("NFKC", value).strip().lower().replace(",", ".")
        number = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+) ?s?", text)
        if not number or float(number[1]) > most:
            raise click.BadParameter(f"Give a number of seconds from 0 to {most}.")
        return float(number[1])

    return read


def _all(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


plain = click.option(
    "--plain", is_flag=True, callback=_plain, help="Play line by line, in whole sentences."
)
password = click.option(
    "--password",
    is_flag=False,
    flag_value=ASK,
    metavar="[WORD]",
    help="The table's password. With no word, it is asked for.",
)


def seat(command: F) -> F:
    """Adds the options of every command that sits at a table."""
    return _all(
        click.option("--name", callback=_name, help="Your name. Default: the last one used."),
        plain,
        click.option("--json", "as_json", is_flag=True, help="JSON Lines, for programs."),
        click.option("--stay", is_flag=True, help="With --json: stay for the next game."),
    )(command)


def table(command: F) -> F:
    """Adds the options that TableOptions lists."""
    return _all(
        click.option(
            "--level",
            default="normal",
            callback=_level,
            metavar="LEVEL",
            help="The bots' level: easy, normal (the default) or expert.",
        ),
        click.option(
            "--think",
            type=click.IntRange(0, 60_000),
            metavar="MS",
            help=f"The most time a bot takes over a move. Default: {THINK_MS}.",
        ),
        click.option(
            "--pace",
            callback=seconds(60),
            metavar="SECONDS",
            help=f"The pause that lets people follow the play. Default: {PACE}.",
        ),
        click.option(
            "--turn-time",
            default="0",
            callback=seconds(MAX_TURN_TIME),
            metavar="SECONDS",
            help="The limit for each turn. Default: 0, none.",
        ),
        click.option(
            "--wait",
            callback=seconds(MAX_TURN_TIME),
            metavar="SECONDS",
            help="How long in all a game waits for each absent player. Default: "
            f"{WAIT_BUDGET:.0f}, or with --turn-time alone, that long each time.",
        ),
        click.option(
            "--rule",
            "rules",
            multiple=True,
            callback=_rules,
            metavar="NAME",
            help=f"A house rule: {', '.join(HouseRule)}.",
        ),
        click.option(
            "--blind", is_flag=True, help="No one else can see your cards. The default for host."
        ),
        click.option(
            "--open",
            "open_deal",
            is_flag=True,
            help="The host's computer knows everyone's cards. The default for play.",
        ),
        click.option("--resume", is_flag=True, help="Carry on with the latest unfinished game."),
    )(command)
