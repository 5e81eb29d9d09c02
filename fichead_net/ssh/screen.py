"""The full screen, drawn on a guest's terminal."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TextIO, cast

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input.typeahead import clear_typeahead

from fichead_net.screen.asker import ScreenAsker
from fichead_net.screen.toolkit.output import TidyOutput
from fichead_net.screen.toolkit.terminal import Remote, Terminal
from fichead_net.seat.view import Stopped
from fichead_net.ssh.keys import SessionKeys
from fichead_net.ssh.session import SshSession
from fichead_net.store.settings import Settings


@dataclass
class _Preferences:
    """A guest's settings, which last as long as the connection and are never the host's."""

    settings: Settings = field(default_factory=Settings)
    problem: str = ""

    def save(self, settings: Settings) -> None:
        self.settings = settings


@asynccontextmanager
async def open_screen(
    session: SshSession, end: Callable[[Stopped], None]
) -> AsyncIterator[ScreenAsker]:
    keys = SessionKeys(session, end)
    term = session.environment["TERM"]
    output = TidyOutput(cast(TextIO, session), session.window, term, enable_cpr=False)
    try:
        with create_app_session(keys, output):
            terminal = Terminal(_Preferences(), Remote(keys, output, session.environment))
            async with terminal.opened():
                yield ScreenAsker(terminal)
    finally:
        clear_typeahead(keys)
