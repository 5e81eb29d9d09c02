"""Plain mode's choices for playing, hosting and joining, and its settings.

Each is a list that comes back after every change. They give None for back, and raise Quit.
"""

import asyncio
import sys
from enum import Enum, auto

from msgspec.structs import asdict, replace

from fichead_net.bots.levels import Level
from fichead_net.cli.console import ask_secret
from fichead_net.cli.nearby import looking
from fichead_net.cli.plain_menu import ask, choose
from fichead_net.lines.input import is_terminal
from fichead_net.lines.output import say
from fichead_net.net.addresses import AddressError, parse_address
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.store.settings import SettingsFile, Suits
from fichead_net.text import BadNameError, as_text, tidy_name
from fichead_net.ui.choices import AGAINST_BOTS, Joining, NewTable

TIME_TO_LOOK = 2.0  # seconds


class Row(Enum):
    """A line of one of the forms."""

    GO = auto()
    LOBBY = auto()
    BOTS = auto()
    LEVEL = auto()
    NAME = auto()
    PASSWORD = auto()
    PART = auto()


async def play(name: str) -> NewTable | None:
    table = NewTable(online=False, bots=2, terms=AGAINST_BOTS)
    while True:
        rows = [
            ("Deal the cards", Row.GO),
            (f"Bots: {table.bots}", Row.BOTS),
            (f"Level: {table.level}", Row.LEVEL),
            (f"Your name: {name}", Row.NAME),
            ("More choices: house rules, a turn time, mixed levels", Row.LOBBY),
        ]
        match await choose("Play against bots.", rows):
            case Row.GO:
                return replace(table, name=name, terms=replace(table.terms, seats=table.bots + 1))
            case Row.LOBBY:
                return replace(table, name=name)
            case Row.BOTS:
                counts = [(f"A table of {bots + 1}", bots) for bots in range(1, MAX_PLAYERS)]
                table = replace(table, bots=await choose("How many bots?", counts) or table.bots)
            case Row.LEVEL:
                levels = [(level.capitalize(), level) for level in Level]
                table = replace(table, level=await choose("Which level?", levels) or table.level)
            case Row.NAME:
                name = await ask_name(name)
            case _:
                return None


async def host(name: str) -> NewTable | None:
    table = NewTable(online=True)
    while True:
        rows = [
            ("Open the table", Row.GO),
            (f"Your name: {name}", Row.NAME),
            ("Password: set" if table.password else "Password: none", Row.PASSWORD),
            ("You will play" if table.seated else "You will only deal", Row.PART),
        ]
        match await choose("Host a table. Bots and house rules come next, in the lobby.", rows):
            case Row.GO:
                return replace(table, name=name)
            case Row.NAME:
                name = await ask_name(name)
            case Row.PASSWORD:
                table = replace(table, password=await _ask_password())
            case Row.PART:
                table = replace(table, seated=not table.seated)
            case _:
                return None


async def join(name: str, last_address: str) -> Joining | None:
    watch = False
    while True:
        rows = [
            ("Find the table, or type its address", Row.GO),
            (f"Your name: {name}", Row.NAME),
            ("You will only watch" if watch else "You will play", Row.PART),
        ]
        match await choose("Join a table.", rows):
            case Row.GO:
                address = await ask_address(last_address)
                try:
                    parse_address(address)
                except AddressError as error:
                    say(str(error))
                else:
                    return Joining(address, name, watch=watch)
            case Row.NAME:
                name = await ask_name(name)
            case Row.PART:
                watch = not watch
            case _:
                return None


async def ask_address(last_address: str) -> str:
    """As it was typed, unless that was the number of a table in the list."""
    with looking() as nearby:
        await asyncio.sleep(TIME_TO_LOOK if nearby else 0)
        found = nearby() if nearby else []
    tables = {address: f"{host}'s table, {state}" for address, host, state in found}
    if last_address:
        tables.setdefault(last_address, "The last table that you joined")
    by_number = {str(number): address for number, address in enumerate(tables, 1)}
    for number, address in by_number.items():
        say(f"{number}. {tables[address]}, at {as_text(address)}.")
    what = "a number, or the address" if tables else "the address"
    line = await ask(f"Type {what} on the host's screen.")
    return by_number.get(line.rstrip("."), line)


async def settings(file: SettingsFile) -> None:
    while True:
        now = file.settings
        switches = {key: value for key, value in asdict(now).items() if isinstance(value, bool)}
        rows = [(f"{key.title()}: {'on' if on else 'off'}", key) for key, on in switches.items()]
        rows.append((f"Suits: {now.suits}", "suits"))
        match await choose(file.problem or "Settings. Choose one to change it.", rows):
            case None:
                return
            case "suits":
                ways = [(way.capitalize(), way) for way in Suits]
                suits = await choose("How should the full screen draw suits?", ways)
                file.save(replace(now, suits=suits or now.suits))
            case key:
                file.save(replace(now, **{key: not switches[key]}))


async def ask_name(name: str) -> str:
    while line := await ask(f"Type your name, or press Enter to stay {name}."):
        try:
            return tidy_name(line)
        except BadNameError as error:
            say(str(error).partition(". ")[0].rstrip(".") + ".")
    return name


async def _ask_password() -> str:
    question = "Type a password, or press Enter for none."
    return ask_secret(f"{question} ") if is_terminal(sys.stdin) else await ask(question)
