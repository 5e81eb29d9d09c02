"""Running a front end, from the event loop and its signals to the terminal that it draws on."""

import asyncio
import signal
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from fichead_net.cli import console
from fichead_net.cli.console import Mode
from fichead_net.lines.input import is_a_person_typing
from fichead_net.net import event_loop
from fichead_net.seat.view import LEFT, Stopped
from fichead_net.store.settings import SettingsFile
from fichead_net.ui.forms import Quit

if TYPE_CHECKING:
    from fichead_net.ui.flows.coaching import Presenter


def run(work: Coroutine[None, None, Stopped]) -> Stopped:
    """Run on an event loop. A signal to stop is taken as the player leaving, so others are told."""

    async def until_stopped() -> Stopped:
        task = asyncio.create_task(work)
        _cancel_on_signals(task)
        with suppress(asyncio.CancelledError, Quit):
            return await task
        return LEFT

    return event_loop.run(until_stopped())


def _cancel_on_signals(task: asyncio.Task[Stopped]) -> None:
    loop = task.get_loop()

    def cancel(number: int, frame: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(task.cancel)

    # Not loop.add_signal_handler, which Windows lacks. No system has all five.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, cancel)


@asynccontextmanager
async def front_end(
    mode: Mode, file: SettingsFile, stay: bool = False
) -> AsyncIterator["Presenter"]:
    """Open the full screen or plain mode. Only the one that is wanted is imported."""
    if mode is Mode.SCREEN:
        from fichead_net.screen.asker import ScreenAsker
        from fichead_net.screen.toolkit.terminal import Terminal

        console.forget_unread_keys()
        try:
            async with Terminal(file).opened() as terminal:
                yield ScreenAsker(terminal)
        finally:
            console.forget_unread_keys()  # or the shell would get the last reports of the mouse
    else:
        from fichead_net.lines.asker import LineAsker
        from fichead_net.lines.plain import PlainVoice

        voice = PlainVoice(bell=file.settings.bell, rematches=is_a_person_typing() or stay)
        yield LineAsker(voice, stay=stay)
