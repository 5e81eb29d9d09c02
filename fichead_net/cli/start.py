"""The commands that sit at a table, for people: asking what was left out, and then playing."""

import gc
import shutil
import sys
from contextlib import suppress

from msgspec.structs import replace

from fichead_net.cli.console import Mode
from fichead_net.cli.run import front_end
from fichead_net.cli.visits import open_hosts_view, visit, with_advice_on_the_password
from fichead_net.lines import output
from fichead_net.lines.input import is_a_person_typing, is_terminal
from fichead_net.lines.output import OutputError
from fichead_net.options import Hosting
from fichead_net.seat.view import LEFT, Cause, Exit, Stopped
from fichead_net.store.settings import SettingsFile
from fichead_net.text import wrapped
from fichead_net.ui.choices import Choice, Joining
from fichead_net.ui.flows import start
from fichead_net.ui.flows.coaching import Presenter
from fichead_net.ui.forms import Quit
from fichead_net.ui.questions import namesake_form
from fichead_net.wire.messages import Namesake

NO_ADDRESS = Stopped(Exit.USAGE, "Give the table's address, as in: fichead join 192.168.0.3")


async def sit_down(choice: Choice | None, file: SettingsFile, mode: Mode, stay: bool) -> Stopped:
    """Carry out a choice in a front end. With none, open the start menu."""
    sitting = None
    stopped = LEFT
    try:
        async with front_end(mode, file, stay) as asker:
            gc.freeze()  # or each full collection would stall a key for some 50 ms
            sitting = Sitting(asker, file, mode, from_flags=choice is not None)
            stopped = await (sitting.carry_out(choice) if choice else sitting.from_the_menu())
    finally:
        if sitting and sitting.for_afterwards:
            parting = [stopped.reason] if stopped.exit is Exit.DONE else []
            _say(wrapped([*parting, *sitting.for_afterwards], shutil.get_terminal_size().columns))
            stopped = replace(stopped, reason="") if parting else stopped
    return stopped


def _say(lines: list[str]) -> None:
    with suppress(OutputError):  # a failed output has been reported already
        output.say(*lines)


class Sitting:
    """One run of the program, with one front end."""

    def __init__(
        self,
        asker: Presenter,
        file: SettingsFile,
        mode: Mode,
        from_flags: bool,
    ) -> None:
        self.for_afterwards: list[str] = []  # the last finale, which the full screen would wipe
        self._finale: list[str] = []  # of the latest visit
        self._asker = asker
        self._file = file
        self._on_screen = mode is Mode.SCREEN
        self._from_flags = from_flags
        # A script is asked as little as can be, for a spare move would be taken as an answer.
        self._is_person = self._on_screen or is_a_person_typing()
        self._has_terminal = is_terminal(sys.stdin)

    async def from_the_menu(self) -> Stopped:
        menu = start.StartMenu(self._asker, self._file)
        problem = self._file.problem if self._on_screen else ""  # plain mode has said it
        while choice := await menu.choose(problem):
            self._finale = []
            stopped = await self.carry_out(choice)
            if stopped.cause is Cause.WENT_HOME or not self._is_person:
                return stopped
            if self._finale and not isinstance(choice, Joining):  # a guest has seen it
                await self._asker.read("the evening", self._finale_within)
            has_been_shown = self._on_screen and stopped.exit is Exit.DONE
            problem = "" if has_been_shown else stopped.reason
        return LEFT

    def _closed(self, finale: list[str]) -> None:
        if not self._on_screen:
            _say(finale)
        elif finale:
            self._finale = self.for_afterwards = finale

    def _finale_within(self, width: int) -> str:
        return "\n".join(wrapped(self._finale, width))

    async def carry_out(self, choice: Choice) -> Stopped:
        if isinstance(choice, Joining) and not choice.address:
            return await self._by_the_join_form(choice)
        if self._has_terminal and self._is_nameless(choice):
            name = await self._asker.ask(start.name_form(self._file.default_name))
            if name is None:
                return LEFT
            self._file.save(replace(self._file.settings, name=name))
        return await self._attend(choice)

    def _is_nameless(self, choice: Choice) -> bool:
        """Whether the player is about to meet others, and has never said what to be called."""
        if isinstance(choice, Joining) or (isinstance(choice, Hosting) and choice.online):
            return not (choice.name or self._file.settings.name)
        return False

    async def _by_the_join_form(self, joining: Joining) -> Stopped:
        """Ask where to join, and ask again if that table cannot be reached."""
        name = joining.name or self._file.default_name
        joining = replace(joining, address=self._file.settings.address, name=name)
        problem = ""
        try:
            while chosen := await start.ask_where_to_join(self._asker, joining, problem):
                joining = chosen
                stopped = await self._attend(joining)
                if stopped.exit in (Exit.DONE, Exit.FAILED) or not self._is_person:
                    return stopped
                problem = stopped.reason
        except Quit:
            return NO_ADDRESS
        return LEFT

    async def _attend(self, choice: Choice) -> Stopped:
        """Visit a table, and retry after asking for its password, or about a namesake."""
        if isinstance(choice, Joining) and self._is_person:
            choice = replace(choice, asks=True, namesake=Namesake.ASK)
        while True:
            stopped = await visit(
                choice,
                self._file,
                self._asker.attend,
                lingers=not self._is_person,
                opened=open_hosts_view,
                closed=self._closed,
                advises_flags=self._from_flags or not self._on_screen,
            )
            if stopped.cause is Cause.NAMESAKE and isinstance(choice, Joining):
                if (namesake := await self._asker.ask(namesake_form(stopped.reason))) is None:
                    return LEFT
                choice = replace(choice, namesake=namesake)
                continue
            if not (stopped.wants_password and isinstance(choice, Joining)):
                return stopped
            form = start.password_form(stopped.reason if choice.password else "")
            password = await self._asker.ask(form) if self._has_terminal else None
            if not password:
                return with_advice_on_the_password(stopped, choice)
            choice = replace(choice, password=password)
