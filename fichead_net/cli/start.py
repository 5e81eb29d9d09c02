"""`fichead` alone, and `fichead join` with no address: choosing before playing."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fichead_net.cli.attend import LEFT, Mode, attend
from fichead_net.cli.wiring import default_name, unfinished
from fichead_net.net import discovery
from fichead_net.seat.view import Exit, Stopped
from fichead_net.store.settings import SettingsFile
from fichead_net.ui.choices import Choice, Joining, Learning, NewTable
from fichead_net.ui.lines import next_line
from fichead_net.wire.messages import Terms

if TYPE_CHECKING:
    from fichead_net.ui.screen.menus import Nearby
    from fichead_net.ui.screen.terminal import Terminal

TIME_TO_LOOK = 2.0


@contextmanager
def looking() -> Iterator["Nearby | None"]:
    finder = discovery.Finder()

    def nearby() -> list[tuple[str, str, str]]:
        return [(address.short, one.host, one.state) for address, one in finder.nearby]

    try:
        yield nearby if discovery.is_enabled() else None
    finally:
        finder.stop()


async def on_screen(choice: Choice | None, file: SettingsFile) -> Stopped:
    from fichead_net.ui.screen.terminal import Terminal

    async with Terminal(file).opened() as terminal:
        if choice is None:
            return await _start_screen(terminal, file)
        if isinstance(choice, Joining) and not choice.address:
            return await _join_screen(terminal, file, choice)
        return await attend(choice, file, terminal)


async def _start_screen(terminal: "Terminal", file: SettingsFile) -> Stopped:
    from fichead_net.ui.screen import menus, past

    home, problem = file.path.parent, file.problem
    while True:
        saved, trouble = unfinished(file)
        choice, finished = await menus.start(terminal, saved, problem or trouble), LEFT
        match choice:
            case None:
                return LEFT
            case "play" | "host":
                form = menus.play if choice == "play" else menus.host
                choice = await form(terminal, default_name(file))
            case "join":
                finished = await _join_screen(terminal, file, Joining(""))
            case "past":
                await past.browse(terminal, home)
            case "settings":
                await menus.settings(terminal)
        if choice and not isinstance(choice, str):
            finished = await attend(choice, file, terminal)
        problem = finished.reason if finished.exit else ""


async def _join_screen(terminal: "Terminal", file: SettingsFile, joining: Joining) -> Stopped:
    from fichead_net.ui.screen import menus

    joining = replace(
        joining, address=file.settings.address, name=joining.name or default_name(file)
    )
    finished = LEFT
    while True:
        with looking() as nearby:
            chosen = await menus.join(terminal, joining, nearby, finished.reason)
        if chosen is None:
            return LEFT
        joining, finished = chosen, await attend(chosen, file, terminal)
        if finished.exit in (Exit.DONE, Exit.FAILED):
            return finished


async def in_lines(choice: Choice | None, file: SettingsFile, mode: Mode) -> Stopped:
    choice = choice or await _ask_what(file)
    if isinstance(choice, Joining) and not choice.address:
        address = await _ask_where()
        if not address:
            return Stopped(Exit.USAGE, "Give the table's address, as in: fichead join 192.168.0.3")
        choice = replace(choice, address=address)
    return await attend(choice, file, mode) if choice else LEFT


async def _ask_what(file: SettingsFile) -> Choice | None:
    options: dict[str, Choice] = {
        "Learn to play": Learning(),
        "Play against bots": NewTable(online=False, bots=2, terms=Terms(seats=3)),
        "Host a table": NewTable(online=True),
        "Join a table": Joining(""),
    }
    for choice, what in unfinished(file)[0]:
        options[f"Carry on with {what}"] = choice
    print("Fichead a Dhà, or Twenty-Two. For past games, run fichead replay or fichead audit.")
    for number, label in enumerate(options, 1):
        print(f"{number}. {label}.")
    while True:
        print(f"Type a number from 1 to {len(options)}, or quit.", flush=True)
        if (line := await next_line()) is None or line.lower().lstrip("/") in ("q", "quit"):
            return None
        for number, (label, choice) in enumerate(options.items(), 1):
            if line.lower().rstrip(".") in (str(number), label.lower(), label.lower().split()[0]):
                return choice


async def _ask_where() -> str:
    with looking() as nearby:
        await asyncio.sleep(TIME_TO_LOOK if nearby else 0)
        tables = {str(number): table for number, table in enumerate(nearby() if nearby else [], 1)}
    for number, (address, host, state) in tables.items():
        print(f"{number}. {host}'s table, {state}, at {address}.")
    print(f"Type {'a number, or ' * bool(tables)}the address on the host's screen.", flush=True)
    line = await next_line() or ""
    return tables[line][0] if line in tables else line
