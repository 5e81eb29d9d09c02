"""Asking, on a terminal, by way of the start screen and its forms. None is for backing out."""

from collections.abc import Sequence

from fichead_net.ui.choices import Choice, Joining, NewTable
from fichead_net.ui.screen.pages import forms
from fichead_net.ui.screen.pages.settings import settings_page
from fichead_net.ui.screen.pages.start import Wanted, start_page
from fichead_net.ui.screen.terminal import Terminal

Nearby = forms.Nearby


async def start(
    terminal: Terminal, unfinished: Sequence[tuple[Choice, str]], problem: str, *, can_clear: bool
) -> Choice | Wanted | None:
    return await terminal.ask(start_page(unfinished, problem, can_clear=can_clear))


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
