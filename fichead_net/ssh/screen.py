"""The full screen, drawn on a guest's terminal."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TextIO, cast

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output.vt100 import Vt100_Output

from fichead_net.screen.front import ScreenFront
from fichead_net.screen.pages.forms import name_in
from fichead_net.screen.toolkit.terminal import Remote, Terminal
from fichead_net.screen.widgets.editor import Editor
from fichead_net.screen.widgets.form import Form
from fichead_net.screen.widgets.menu import Row
from fichead_net.seat.view import Controls, Stopped, Update
from fichead_net.ssh import words
from fichead_net.ssh.keys import SessionKeys
from fichead_net.ssh.session import USUAL_SIZE, Session
from fichead_net.ssh.words import Claim
from fichead_net.store.settings import Settings
from fichead_net.ui.actions import Refusal
from fichead_net.ui.questions import Question

COMING_BACK = "take a seat back"


@dataclass
class _Preferences:
    """A guest's settings last as long as the connection, and are never the host's."""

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
        """Clicks and the wheel, in both codings. Not every movement, which nothing here uses."""
        self.write_raw("\x1b[?1000h\x1b[?1015h\x1b[?1006h")


class ScreenConsole:
    """The ordinary front end, and the few forms that come before it."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._front = ScreenFront(terminal, hosting=False, invitations=())

    async def ask_name(self, problem: str, away: Sequence[str]) -> str | None:
        name = Editor()
        about = " ".join([words.NAME_WANTED, *words.seats_kept(away)])
        rows: list[Row[str]] = [Row("Your name", editor=name, about=about)]
        rows += [Row(f"I am {one}", one, about="Take your seat back.") for one in away]
        form = Form(
            "join the table",
            lambda: rows,
            submit=lambda: name_in(name),
            problem=problem,
            way_out="leave",
        )
        return await self._terminal.ask(form)

    async def ask_code(self, name: str, problem: str) -> str | Claim | None:
        code = Editor()

        def submit() -> str:
            if not code.text.strip():
                raise Refusal("Type the six digits. If you have lost them, choose the next row.")
            return code.text

        rows: list[Row[str | Claim]] = [
            Row("Your code", editor=code, about=words.code_wanted(name)),
            Row("I have lost it", Claim.ASK_THE_HOST, about="The host can let you back in."),
            Row("I am someone else", Claim.SOMEONE_ELSE, about="Your name will have a number."),
        ]
        form = Form(COMING_BACK, lambda: rows, submit=submit, problem=problem, way_out="leave")
        return await self._terminal.ask(form)

    async def wait_for_host(self, name: str) -> None:
        rows: list[Row[bool]] = [Row("Waiting for the host…", about=words.host_asked(name))]
        form = Form(COMING_BACK, lambda: rows)
        await self._terminal.ask(form)

    async def play(self, start: Awaitable[Controls]) -> Stopped:
        return await self._front.run(start)

    def tell(self, update: Update) -> None:
        self._front.tell(update)

    def welcome(self, code: str, *, is_new: bool) -> None:
        """A newcomer's stays up until it is answered, since a game may begin at once."""
        self._front.answer([words.your_code(code)])
        if is_new:
            said = f"{words.TRUST} {words.KEEP_THE_CODE}"
            understood = f"Got it: my code is {code}"
            self._front.ask(Question(said, understood, answers=(), stands=lambda view: True))


@asynccontextmanager
async def open_screen(
    session: Session, end: Callable[[Stopped], None]
) -> AsyncIterator[ScreenConsole]:
    keys = SessionKeys(session, end)
    output = _SessionOutput(session)
    try:
        with create_app_session(keys, output):
            terminal = Terminal(_Preferences(), Remote(keys, output, session.environment))
            async with terminal.opened():
                yield ScreenConsole(terminal)
    finally:
        clear_typeahead(keys)
