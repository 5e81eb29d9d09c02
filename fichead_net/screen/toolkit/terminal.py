"""The device: one prompt_toolkit application that shows one page at a time."""

import asyncio
import io
import os
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from prompt_toolkit import Application
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output, create_output

from fichead_net.screen.toolkit.canvas import Canvas, Ink
from fichead_net.screen.toolkit.keyboard import Keyboard
from fichead_net.screen.toolkit.keys import Key, Press
from fichead_net.screen.toolkit.output import TidyOutput
from fichead_net.screen.toolkit.page import Page
from fichead_net.screen.toolkit.paint import Line
from fichead_net.screen.toolkit.sequences import Sequences
from fichead_net.screen.toolkit.theme import Palette
from fichead_net.store.settings import Settings, Suits
from fichead_net.ui.forms import Back, Preferences

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

T = TypeVar("T")

TICK = 0.25  # seconds between redraws of a page that has a clock on it
LEAST_BETWEEN_REDRAWS = 0.01  # seconds
ESCAPE_WAIT = 0.05  # seconds in which an Escape may yet prove to be the start of another key


class Remote(NamedTuple):
    """A terminal other than this process's own."""

    input: Input
    output: Output
    environment: Mapping[str, str]  # for TERM and NO_COLOR


def has_console() -> bool:
    try:
        create_output()
    except Exception:  # Git Bash, where prompt_toolkit raises an error that only Windows has
        return False
    return True


class _ClosableWindow(io.FileIO):
    """Output that ignores failed writes. They mean that its owner has closed the window."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes


def _own_output() -> Output:
    if sys.platform == "win32":  # where closing the window ends the process
        return create_output()
    window = _ClosableWindow(sys.stdout.fileno(), "w", closefd=False)
    stream = io.TextIOWrapper(io.BufferedWriter(window), sys.stdout.encoding)
    return TidyOutput.from_pty(stream, os.environ.get("TERM"), ColorDepth.from_env())


def _own_input(output: Output) -> Input:
    keys = create_input()
    if sys.platform != "win32":
        from prompt_toolkit.input.vt100 import Vt100Input  # which Windows cannot import

        assert isinstance(keys, Vt100Input)
        keys.vt100_parser = Sequences(keys.vt100_parser.feed_key_callback, output.get_size)
    return keys


def _ignore(press: Press) -> None:
    pass


class Terminal:
    """Paints a page, and hands it the keys and clicks.

    Given a Remote, it touches nothing of this process's own: no stream, signal or variable. Open
    each such terminal inside its own `prompt_toolkit.application.create_app_session`.
    """

    def __init__(self, preferences: Preferences, remote: Remote | None = None) -> None:
        self.preferences = preferences
        self._remote = remote
        self._environment = remote.environment if remote else os.environ
        self._keyboard = Keyboard()
        self._page: Page[object] | None = None
        self._on_press: Callable[[Press], object] = _ignore
        self._tick: asyncio.TimerHandle | None = None
        self._redrawing: asyncio.TimerHandle | None = None
        self._painted_at = 0.0
        self._title = ""
        self.may_suspend = True

        output = remote.output if remote else _own_output()
        bindings = KeyBindings()
        bindings.add(Keys.Any)(self._on_key)
        self._app: Application[None] = Application(
            Layout(Canvas(self._paint, self._ink, self._on_mouse)),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=Condition(lambda: self.settings.mouse),
            max_render_postpone_time=None,  # like min_redraw_interval, it uses the wall clock
            # Windows has no signal for a change of size.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
            input=remote.input if remote else _own_input(output),
            output=output,
        )
        self._app.ttimeoutlen = ESCAPE_WAIT

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @asynccontextmanager
    async def opened(self) -> AsyncIterator["Terminal"]:
        started = asyncio.Event()
        self._running = asyncio.create_task(
            self._app.run_async(started.set, set_exception_handler=False, handle_sigint=False)
        )
        await started.wait()
        try:
            with nullcontext() if self._remote else self._job_control():
                yield self
        finally:
            with suppress(OSError, EOFError):  # the window has been closed
                self.set_title("")
                if self._app.future and not self._app.future.done():
                    self._app.exit()
                await self._running

    async def ask(self, page: Page[T]) -> T | None:
        """Show the page until a key settles it. None if the user backs out."""
        settled: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()

        def on_press(press: Press) -> None:
            if settled.done():
                return
            outcome = page.press(press)
            if outcome is not None:
                settled.set_result(None if isinstance(outcome, Back) else outcome)

        return await self._show(page, on_press, settled)

    async def show(self, page: Page[object], until: Awaitable[T]) -> T:
        """Show a page that no key settles."""
        return await self._show(page, page.press, until)

    def redraw(self) -> None:
        """Redraw soon, but only once for a burst of changes."""
        if self._redrawing is None:
            when = self._painted_at + LEAST_BETWEEN_REDRAWS
            self._redrawing = asyncio.get_running_loop().call_at(when, self._redraw_now)

    def _redraw_now(self) -> None:
        self._redrawing = None
        self._app.invalidate()

    def ring(self) -> None:
        if self.settings.bell:
            self._app.output.bell()

    def set_title(self, title: str) -> None:
        wanted = title if self.settings.title else ""
        if wanted != self._title:
            self._title = wanted
            self._app.output.set_title(wanted)
            self._app.output.flush()

    async def _show(
        self, page: Page[object], on_press: Callable[[Press], object], until: Awaitable[T]
    ) -> T:
        self._app.input.read_keys()  # whatever was typed before the page was up is not meant for it
        self._page = page
        self._on_press = on_press
        self.redraw()
        waiting = asyncio.ensure_future(until)
        try:
            await asyncio.wait([waiting, self._running], return_when=asyncio.FIRST_COMPLETED)
            if not waiting.done():
                raise asyncio.CancelledError  # the terminal has gone
            return waiting.result()
        finally:
            waiting.cancel()
            self._on_press = _ignore  # the page stays in sight until the next, but is finished

    def _paint(self, width: int, height: int) -> list[Line]:
        if self._page is None:
            return []
        self._painted_at = asyncio.get_running_loop().time()
        if self._tick:
            self._tick.cancel()
        if self._page.ticking:
            self._tick = asyncio.get_running_loop().call_later(TICK, self.redraw)
        return self._page.paint(width, height)

    @property
    def draws_codes(self) -> bool:
        has_colour = self._app.color_depth is not ColorDepth.DEPTH_1_BIT
        return has_colour and not self._lacks_symbols()

    def _ink(self) -> Ink:
        return Ink(self._palette(), symbols=not self._lacks_symbols())

    def _palette(self) -> Palette:
        if not self.settings.colour or self._environment.get("NO_COLOR"):
            return Palette.NONE
        has_few = self._app.color_depth is ColorDepth.DEPTH_4_BIT
        return Palette.SIXTEEN if has_few else Palette.FULL

    def _lacks_symbols(self) -> bool:
        if self.settings.suits is not Suits.AUTO:
            return self.settings.suits is Suits.LETTERS
        is_unicode = "utf" in self._app.output.encoding().lower()
        return not is_unicode or self._environment.get("TERM") == "linux"

    def _on_key(self, event: KeyPressEvent) -> None:
        match self._keyboard.read(event.key_sequence[0], event.key_processor.input_queue):
            case None:
                pass
            case Key.SUSPEND:
                self._suspend(whole_job=True)
            case Key.REDRAW:
                self._app.renderer.clear()
            case press:
                self._on_press(press)

    def _on_mouse(self, click: Press | None, event: MouseEvent) -> None:
        match event.event_type:
            case MouseEventType.MOUSE_UP if click:
                self._on_press(click)
            case MouseEventType.SCROLL_UP:
                self._on_press(Key.PAGE_UP)
            case MouseEventType.SCROLL_DOWN:
                self._on_press(Key.PAGE_DOWN)

    @contextmanager
    def _job_control(self) -> Iterator[None]:
        """Catch SIGTSTP, which would leave the shell with our screen, and its mouse captured."""
        if sys.platform == "win32":
            yield
        else:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTSTP, partial(self._suspend, whole_job=False))
            try:
                yield
            finally:
                loop.remove_signal_handler(signal.SIGTSTP)

    def _suspend(self, *, whole_job: bool) -> None:
        """Give the terminal back as it was, stop, and draw everything again on being continued."""
        if not self.may_suspend:
            self._on_press(Key.SUSPEND)
            self.redraw()
        elif sys.platform != "win32" and self._remote is None:

            def stop() -> None:
                title = self._title
                self.set_title("")
                ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                os.kill(0 if whole_job else os.getpid(), signal.SIGTSTP)  # returns after `fg`
                signal.signal(signal.SIGTSTP, ours)
                self.set_title(title)

            run_in_terminal(stop)
