"""The device: one prompt_toolkit application that shows one page at a time."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from typing import Protocol, TypeVar

from prompt_toolkit import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import create_output

from fichead_net.store.settings import Settings, SettingsFile, Suits
from fichead_net.text import as_text
from fichead_net.ui.screen.paint import Line, clip

T = TypeVar("T")

# The terminal's own palette and background, so that light and dark themes both work.
EMPHASIS = {"strong": "bold", "faint": "dim", "chosen": "reverse", "turn": "bold", "bad": "bold"}
COLOURS = {"red": "ansired", "good": "ansigreen", "bad": "ansired", "turn": "ansicyan"}
COLOURS |= {"doubt": "ansimagenta", "note": "ansicyan"}
CARET = "caret"
ASCII = str.maketrans(
    "♣♦♥♠╭╮╰╯┏┓┗┛─━┄│┃┆▇·▸✓✗–…←→↑↓‹›“”•",
    'cdhs++++####-=.|#:#.>+x-~<>^v<>""*',
)
KEYS = {
    **{name: name for name in ("left", "right", "up", "down", "home", "end", "delete")},
    **{name: name for name in ("enter", "tab", "backspace", "pageup", "pagedown", "escape")},
    "c-j": "enter",
    "c-c": "ctrl-c",
    "c-d": "ctrl-c",
    "c-u": "ctrl-u",
    "s-tab": "up",
}


class Page(Protocol):
    @property
    def ticking(self) -> bool:
        """Whether it changes with time alone. If not, an idle screen costs nothing."""

    def paint(self, width: int, height: int) -> list[Line]: ...

    def press(self, key: str) -> None:
        """One character, or the name of a key."""


def has_console() -> bool:
    try:
        create_output()
    except Exception:  # Git Bash, where prompt_toolkit raises an error that only Windows has
        return False
    return True


@cache
def _style(names: str, colour: bool) -> str:
    looks = [EMPHASIS, COLOURS] if colour else [EMPHASIS]
    style = " ".join(look[name] for name in names.split() for look in looks if name in look)
    return "[SetCursorPosition]" if names == CARET else style


class Terminal:
    def __init__(self, file: SettingsFile) -> None:
        self.file = file
        self._page: Page | None = None
        self._caret = False
        self._tick: asyncio.TimerHandle | None = None
        self._title = ""
        control = FormattedTextControl(self._paint, focusable=True)
        self._app: Application[None] = Application(
            Layout(Window(control, always_hide_cursor=Condition(lambda: not self._caret))),
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=Condition(lambda: self.settings.mouse),
            min_redraw_interval=0.01,
            max_render_postpone_time=0,
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        self._app.ttimeoutlen = 0.05

    @property
    def settings(self) -> Settings:
        return self.file.settings

    @asynccontextmanager
    async def opened(self) -> AsyncIterator["Terminal"]:
        started = asyncio.Event()
        self._running = asyncio.create_task(
            self._app.run_async(started.set, set_exception_handler=False, handle_sigint=False)
        )
        await started.wait()
        try:
            yield self
        finally:
            with suppress(OSError, EOFError):  # the window has been closed
                self.set_title("")
                if self._app.future and not self._app.future.done():
                    self._app.exit()
                await self._running

    async def show(self, page: Page, until: Awaitable[T]) -> T:
        self._page, waiting = page, asyncio.ensure_future(until)
        self.redraw()
        try:
            await asyncio.wait([waiting, self._running], return_when=asyncio.FIRST_COMPLETED)
            if not waiting.done():
                raise asyncio.CancelledError  # the terminal has gone
            return waiting.result()
        finally:
            waiting.cancel()

    def redraw(self) -> None:
        self._app.invalidate()

    def ring(self) -> None:
        if self.settings.bell:
            self._app.output.bell()

    def set_title(self, title: str) -> None:
        title *= self.settings.title
        if title != self._title:
            self._title = title
            self._app.output.set_title(title)
            self._app.output.flush()

    def _paint(self) -> StyleAndTextTuples:
        page, size = self._page, self._app.output.get_size()
        if page is None:
            return []
        if self._tick:
            self._tick.cancel()
        if page.ticking:
            self._tick = asyncio.get_running_loop().call_later(0.25, self.redraw)
        colour = self.settings.colour and not os.environ.get("NO_COLOR")
        letters = self._lacks_symbols()
        painted: StyleAndTextTuples = []
        self._caret = False
        for line in page.paint(size.columns, size.rows)[: size.rows]:
            for words, names, click in clip(line, size.columns):
                self._caret |= names == CARET
                words = words.translate(ASCII) if letters else words
                painted.append((_style(names, colour), words, partial(self._mouse, click)))
            painted.append(("", "\n"))
        return painted[:-1]

    def _lacks_symbols(self) -> bool:
        if self.settings.suits is not Suits.AUTO:
            return self.settings.suits is Suits.LETTERS
        return "utf" not in self._app.output.encoding().lower() or os.environ.get("TERM") == "linux"

    def _mouse(self, click: str, event: MouseEvent) -> None:
        wheel = {MouseEventType.SCROLL_UP: "pageup", MouseEventType.SCROLL_DOWN: "pagedown"}
        key = click if event.event_type is MouseEventType.MOUSE_UP else wheel.get(event.event_type)
        if key:
            self._press(key)

    def _press(self, *keys: str) -> None:
        for key in keys:
            if self._page:
                self._page.press(key)

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        def named(name: str) -> Callable[[KeyPressEvent], None]:
            return lambda event: self._press(name)

        for key, name in KEYS.items():
            bindings.add(key, eager=True)(named(name))

        @bindings.add(Keys.Any)
        def _(event: KeyPressEvent) -> None:
            if len(event.data) == 1 and event.data >= " ":
                self._press(*as_text(event.data))

        @bindings.add(Keys.BracketedPaste)
        def _(event: KeyPressEvent) -> None:
            self._press(*as_text(event.data.strip()[:1000]))

        return bindings
