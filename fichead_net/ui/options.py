"""The table of the host's options. It gives the flags, the slash commands, the help and the lobby.

To add one, give `Hosting` or its `Terms` a field with a default, and list it in OPTIONS.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from fichead_net.bots.levels import THINK_MS, Level
from fichead_net.net.addresses import DEFAULT_PHONE_PORT, DEFAULT_PORT, DEFAULT_SSH_PORT
from fichead_net.options import PACE, Hosting
from fichead_net.orders import ChangeOption
from fichead_net.rules.game import MAX_PLAYERS, MIN_PLAYERS
from fichead_net.rules.house import MEANINGS, HouseRule, HouseRules
from fichead_net.seat.view import View
from fichead_net.text import as_keyword, as_text, listing
from fichead_net.transcript.entries import DealKind
from fichead_net.ui import deals, invitations, lengths, waiting
from fichead_net.ui.actions import Action
from fichead_net.ui.forms import Refusal, Row, on_or_off
from fichead_net.ui.keyboard_layouts import latin, narrowed
from fichead_net.wire.limits import MAX_TURN_TIME, WAIT_BUDGET
from fichead_net.wire.messages import Terms


class Argument(NamedTuple):
    """What is typed after an option's flag or command."""

    name: str  # as the help shows it
    read: Callable[[str], object]  # raises Refusal
    repeats: bool = False  # whether a flag that is given twice adds to itself


class LobbyRow(NamedTuple):
    """How the lobby shows an option. By default it is a switch."""

    label: str
    about: str | Mapping[object, str]  # by value, if that matters
    values: Sequence[object] = (False, True)
    spell: Callable[[Hosting], str] | None = None
    for_friends: bool = False  # whether it is left out against bots alone


class HostOption(Struct, frozen=True):
    """One way to set a field of Hosting, or of its Terms."""

    field: str
    flag: str
    help: str  # what it does, to follow the flag or the command
    default: str = ""  # in words, for --help
    argument: Argument | None = None
    value: object = True  # what it sets with no argument. If True, its command is a toggle
    command: str = ""  # without its slash
    row: LobbyRow | None = None
    host_only: bool = False  # whether `play` lacks the flag
    on_resume: bool = False  # whether the flag overrides what a resumed table saved

    def order(self, typed: str) -> ChangeOption:
        """What its command means. Raises Refusal."""
        if self.argument:
            return ChangeOption(self.field, self.argument.read(typed))
        return ChangeOption(self.field, None if self.value is True else self.value)


def seconds(typed: str, most: int = 60) -> float:
    """Read a time. Raises Refusal.

    >>> seconds("30s"), seconds("1,5")
    (30.0, 1.5)
    """
    text = latin(typed).strip().replace(",", ".")
    number = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+) *(s|secs?|seconds?)?", text)
    if not number or float(number[1]) > most:
        raise Refusal(f"Give a number of seconds from 0 to {most}.")
    return float(number[1])


def whole_number(least: int, most: int, name: str = "N") -> Argument:
    def read(typed: str) -> int:
        text = narrowed(typed).strip()
        if not (re.fullmatch("[0-9]{1,9}", text) and least <= int(text) <= most):
            raise Refusal(f"Give a number from {least} to {most}.")
        return int(text)

    return Argument(name, read)


def bot_level(typed: str) -> Level:
    """Read a bot's level, which is normal if none is typed. Raises Refusal."""
    level = as_keyword(latin(typed)) or Level.NORMAL
    if level not in list(Level):
        raise Refusal(f"The levels are {listing(Level)}.")
    return Level(level)


def _house_rules(typed: str) -> HouseRules:
    named = {as_keyword(latin(one)) for one in typed.split(",")} - {""}
    known = f"The house rules are {listing(HouseRule)}."
    if unknown := named - set(HouseRule):
        raise Refusal(f"There is no rule called {as_text(min(unknown))[:30]}. {known}")
    if not named:
        raise Refusal(known)
    return tuple(rule for rule in HouseRule if rule in named)


def _spell_turn_time(hosting: Hosting) -> str:
    turn_ms = hosting.terms.turn_ms
    return f"{turn_ms / 1000:g} seconds" if turn_ms else "no limit"


def _spell_wait(hosting: Hosting) -> str:
    budget = hosting.terms.wait_budget
    return "a turn's time" if budget is None else waiting.duration(budget)


MILLISECONDS = Argument("SECONDS", lambda typed: ceil(1000 * seconds(typed, MAX_TURN_TIME)))
PORT = whole_number(0, 65535)

OPTIONS = [
    HostOption(
        "phone",
        "--phones",
        "take guests who have only a browser",
        command="phones",
        row=LobbyRow("Phones", invitations.ABOUT_PHONES, for_friends=True),
        host_only=True,
        on_resume=True,
    ),
    HostOption(
        "ssh",
        "--ssh",
        "take guests who have only ssh",
        command="ssh",
        row=LobbyRow("SSH guests", invitations.ABOUT_SSH, for_friends=True),
        host_only=True,
        on_resume=True,
    ),
    HostOption(
        "seated",
        "--no-seat",
        "deal without playing",
        value=False,
        row=LobbyRow(
            "You will",
            "Your computer deals either way.",
            spell=lambda hosting: "play" if hosting.seated else "only deal",
            for_friends=True,
        ),
        host_only=True,
    ),
    HostOption(
        "wait_ms",
        "--wait",
        "how long in all a game waits for each absent player",
        default=f"{WAIT_BUDGET:.0f}, or with --turn-time alone, that long each time",
        argument=MILLISECONDS,
        command="wait",
        row=LobbyRow(
            "Wait for a drop",
            "How long in all a game waits for each player who drops out, before it goes on "
            "without them.",
            values=(60_000, 120_000, 300_000, 600_000, 1_800_000),
            spell=_spell_wait,
            for_friends=True,
        ),
    ),
    HostOption(
        "deal",
        "--blind",
        "deal so that no one sees another's cards",
        default="for host",
        value=DealKind.BLIND,
        command="blind",
        row=LobbyRow(
            "Deal",
            deals.FOR_THE_HOST,
            values=list(DealKind),
            spell=lambda hosting: hosting.terms.deal,
        ),
    ),
    HostOption(
        "deal",
        "--open",
        "deal so that the host's computer knows all the cards",
        default="for play",
        value=DealKind.OPEN,
        command="open",
    ),
    HostOption(
        "turn_ms",
        "--turn-time",
        "limit each turn; 0 for no limit",
        default="0",
        argument=MILLISECONDS,
        command="time",
        row=LobbyRow(
            "Turn time",
            "When a player's time runs out, a bot makes that move.",
            values=(0, 15_000, 30_000, 60_000, 120_000),
            spell=_spell_turn_time,
        ),
    ),
    HostOption(
        "hints",
        "--hints",
        "let the players ask for hints",
        command="hints",
        row=LobbyRow(
            "Hints for all",
            "Whether players may ask the coach. Against bots alone, you always can.",
        ),
        host_only=True,
    ),
    HostOption(
        "rules",
        "--rule",
        f"switch a house rule: {', '.join(HouseRule)}",
        argument=Argument("NAME", _house_rules, repeats=True),
        command="rule",
    ),
    HostOption(
        "seats",
        "--players",
        "start as soon as this many seats are taken, bots and host included",
        argument=whole_number(MIN_PLAYERS, MAX_PLAYERS),
        host_only=True,
    ),
    HostOption(
        "pace",
        "--pace",
        "the pause that lets people follow the play",
        default=str(PACE),
        argument=Argument("SECONDS", seconds),
        on_resume=True,
    ),
    HostOption(
        "think_ms",
        "--think",
        "the most time a bot takes over a move",
        default=str(THINK_MS),
        argument=whole_number(0, 60_000, "MS"),
        on_resume=True,
    ),
    HostOption(
        "bind",
        "--bind",
        "where to listen",
        default="every interface",
        argument=Argument("ADDRESS", lambda typed: typed.strip().strip("[]")),
        host_only=True,
        on_resume=True,
    ),
    HostOption(
        "port",
        "--port",
        "the table's port",
        default=f"{DEFAULT_PORT}, or the next free",
        argument=PORT,
        host_only=True,
        on_resume=True,
    ),
    HostOption(
        "ssh_port",
        "--ssh-port",
        "the port for SSH guests",
        default=f"{DEFAULT_SSH_PORT}, or the next free",
        argument=PORT,
        host_only=True,
        on_resume=True,
    ),
    HostOption(
        "phone_port",
        "--phone-port",
        "the port for phones",
        default=f"{DEFAULT_PHONE_PORT}, or the next free",
        argument=PORT,
        host_only=True,
        on_resume=True,
    ),
]


def lobby_rows(hosting: Hosting, players: int) -> list[Row[Action]]:
    """The host's options as rows, in which each change is an order."""
    rows = [
        _option_row(option.field, option.row, hosting)
        for option in OPTIONS
        if option.row and (hosting.online or not option.row.for_friends)
    ]
    rules = [rule for rule in HouseRule if rule is not HouseRule.FIRST_OUT]
    rows += [_house_rule_row(rule, hosting.terms) for rule in rules]
    return [*rows, _length_row(hosting.terms, players)]


def _length_row(terms: Terms, players: int) -> Row[Action]:
    """The lobby's row for a full or a short game, which switches the house rule first-out."""
    minutes = lengths.minutes_for(players)
    full, short = f"full, {minutes.full} min", f"short, {minutes.short} min"
    switch = partial(ChangeOption, "rules", (HouseRule.FIRST_OUT,))
    return Row(
        "Game",
        value=short if HouseRule.FIRST_OUT in terms.rules else full,
        choices=dict.fromkeys([full, short], switch),
        about=f"The short game ends when the first player is out: about {minutes.short} minutes "
        "for this many.",
    )


def _option_row(field: str, row: LobbyRow, hosting: Hosting) -> Row[Action]:
    def spell(hosting: Hosting) -> str:
        return row.spell(hosting) if row.spell else on_or_off(hosting.get(field))

    choices = {
        spell(hosting.changed(field, value)): partial(ChangeOption, field, value)
        for value in row.values
    }
    about = row.about if isinstance(row.about, str) else row.about[hosting.get(field)]
    return Row(row.label, value=spell(hosting), choices=choices, about=about, name=field)


def _house_rule_row(rule: HouseRule, terms: Terms) -> Row[Action]:
    return Row(
        rule.replace("-", " ").capitalize(),
        value=on_or_off(rule in terms.rules),
        choices=dict.fromkeys(["off", "on"], partial(ChangeOption, "rules", (rule,))),
        about=f"House rule: {MEANINGS[rule]}.",
    )


def terms_in_words(terms: Terms, view: View) -> list[str]:
    """The terms, as everyone at the table is told them."""
    lines = [deals.in_words(terms.deal, view)]
    lines += [f"House rule {rule}: {MEANINGS[rule]}." for rule in terms.rules]
    if terms.turn_ms:
        lines.append(f"Each turn has {terms.turn_ms / 1000:g} seconds.")
    if terms.wait_budget is not None:
        lines.append(f"A game waits up to {waiting.duration(terms.wait_budget)} for one who drops.")
    if terms.hints:
        lines.append("Hints are allowed.")
    return lines


def flag_for(field: str) -> str:
    return next(option.flag for option in OPTIONS if option.field == field)
