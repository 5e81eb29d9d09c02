"""Plain and JSON modes: asking for what the command left out, and then playing."""

import sys

from msgspec.structs import replace

from fichead_net.cli.console import Mode, is_a_person_typing
from fichead_net.cli.plain_menu import Quit
from fichead_net.cli.run import LEFT, attend
from fichead_net.cli.wiring import default_name, is_nameless
from fichead_net.lines.input import is_terminal
from fichead_net.lines.output import say
from fichead_net.seat.view import Cause, Exit, Stopped
from fichead_net.store.settings import SettingsFile
from fichead_net.ui.choices import Choice, Joining

NO_ADDRESS = Stopped(Exit.USAGE, "Give the table's address, as in: fichead join 192.168.0.3")


async def in_lines(choice: Choice | None, file: SettingsFile, mode: Mode, stay: bool) -> Stopped:
    if choice is None:
        return await _from_the_menu(file)
    return await _visit(choice, file, mode, stay)


async def _from_the_menu(file: SettingsFile) -> Stopped:
    """A person comes back to it. A script does not, for a spare move would be taken as a choice."""
    from fichead_net.cli.plain_start import start_menu

    while True:
        try:
            choice = await start_menu(file)
        except Quit:
            return LEFT
        stopped = await _visit(choice, file, Mode.PLAIN, stay=False)
        if stopped.cause is Cause.WENT_HOME or not is_a_person_typing():
            return stopped
        if stopped.reason:
            say(stopped.reason)


async def _visit(choice: Choice, file: SettingsFile, mode: Mode, stay: bool) -> Stopped:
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
