"""Plain and JSON modes: asking for what the command left out, and then playing."""

import sys

from msgspec.structs import replace

from fichead_net.cli.attend import LEFT, attend
from fichead_net.cli.console import Mode
from fichead_net.cli.plain_menu import Quit
from fichead_net.cli.wiring import default_name, is_nameless
from fichead_net.seat.view import Exit, Stopped
from fichead_net.store.settings import SettingsFile
from fichead_net.ui.choices import Choice, Joining
from fichead_net.ui.line_input import is_terminal

NO_ADDRESS = Stopped(Exit.USAGE, "Give the table's address, as in: fichead join 192.168.0.3")


async def in_lines(choice: Choice | None, file: SettingsFile, mode: Mode, stay: bool) -> Stopped:
    if choice is None:
        from fichead_net.cli.plain_start import start_menu

        try:
            choice = await start_menu(file)
        except Quit:
            return LEFT
    if isinstance(choice, Joining) and not choice.address:
        from fichead_net.cli.plain_forms import ask_address

        try:
            choice = replace(choice, address=await ask_address(file.settings.address))
        except Quit:
            return NO_ADDRESS
        if not choice.address:
            return NO_ADDRESS
    if mode is Mode.PLAIN and is_terminal(sys.stdin) and is_nameless(choice, file):
        from fichead_net.cli.plain_forms import ask_name

        try:
            name = await ask_name(default_name(file))
        except Quit:
            return LEFT
        file.save(replace(file.settings, name=name))
    stopped = await attend(choice, file, mode, stay)
    if stopped.wants_password and isinstance(choice, Joining) and not choice.password:
        return replace(stopped, reason=f"{stopped.reason} Then join with --password.")
    return stopped
