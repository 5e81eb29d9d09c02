"""The full screen, drawn on a guest's terminal."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TextIO, cast

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output.vt100 import Vt100_Output

from fichead_net.screen.asker import ScreenAsker
from fichead_net.screen.toolkit.terminal import Remote, Terminal
from fichead_net.seat.view import Stopped
from fichead_net.ssh.keys import SessionKeys
from fichead_net.ssh.session import USUAL_SIZE, Session
from fichead_net.store.settings import Settings


@dataclass
class _Preferences:
    """A guest's settings, which last as long as the connection and are never the host's."""

    settings: Settings = field(default_factory=Settings)
    problem: str = ""

    def save(self, settings: Settings) -> None:
        self.settings = settings


class _SessionOutput(Vt100_Output):
    def __init__(self, session: Session) -> None:
        super().__init__(
            cast(TextIO, session),
            get_size=lambda: session.size or USUAL_SIZE,
            term=session.environment["TERM"],
            enable_cpr=False,
        )

    def enable_mouse_support(self) -> None:
        """Ask for clicks and the wheel, in both codings, but not for every movement."""
        self.write_raw("\x1b[?1000h\x1b[?1015h\x1b[?1006h")


@asynccontextmanager
async def open_screen(
    session: Session, end: Callable[[Stopped], None]
) -> AsyncIterator[ScreenAsker]:
    keys = SessionKeys(session, end)
    output = _SessionOutput(session)
    try:
        with create_app_session(keys, output):
            terminal = Terminal(_Preferences(), Remote(keys, output, session.environment))
            async with terminal.opened():
                yield ScreenAsker(terminal)
    finally:
        clear_typeahead(keys)
