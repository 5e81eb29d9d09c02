"""Asking, on a terminal, by way of the start screen and its forms. None is for backing out."""

from collections.abc import Sequence

from fichead_net.screen.pages import forms
from fichead_net.screen.pages.start import PLAY, Wanted, start_page
from fichead_net.screen.toolkit.terminal import Terminal
from fichead_net.screen.widgets.menu import Cursor
from fichead_net.ui.choices import Choice, Joining, Learning, NewTable
from fichead_net.ui.screen.pages.settings import settings_page

Nearby = forms.Nearby


class StartMenu:
    """The start screen, which is come back to many times."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._cursor = Cursor()
        self._offered: list[str] = []

    async def ask(
        self, unfinished: Sequence[tuple[Choice, str]], problem: str, *, can_clear: bool
    ) -> Choice | Wanted | None:
        """The cursor is where it was left, unless there is a likelier thing to want next."""
        offered = [what for _, what in unfinished]
        if not set(offered) <= set(self._offered):  # a game has just been left unfinished
            self._cursor.at = None
        self._offered = offered
        page = start_page(unfinished, problem, can_clear=can_clear, cursor=self._cursor)
        choice = await self._terminal.ask(page)
        if isinstance(choice, Learning):
            self._cursor.at = PLAY
        return choice


async def play(terminal: Terminal, default_name: str) -> NewTable | None:
    return await terminal.ask(forms.PlayForm(default_name))


async def host(terminal: Terminal, default_name: str) -> NewTable | None:
    return await terminal.ask(forms.HostForm(default_name))


async def join(
    terminal: Terminal, joining: Joining, nearby: Nearby | None, problem: str
) -> Joining | None:
    return await terminal.ask(forms.JoinForm(joining, nearby, problem))


async def name(terminal: Terminal, default_name: str) -> str | None:
    return await terminal.ask(forms.name_form(default_name))


async def password(terminal: Terminal, problem: str) -> str | None:
    return await terminal.ask(forms.password_form(problem))


async def settings(terminal: Terminal) -> None:
    await terminal.ask(settings_page(terminal.preferences))
