"""One visit to one table: a party, a front end, and the ways in which it can end."""

import asyncio
import getpass
import os
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fichead_net.board.findings import Fault
from fichead_net.cli.wiring import party_for
from fichead_net.net import event_loop
from fichead_net.net.addresses import AddressError, invitations
from fichead_net.net.host import Host
from fichead_net.net.sockets import NetworkError
from fichead_net.seat.view import Exit, Stopped
from fichead_net.store.disk import StoreError
from fichead_net.store.settings import SettingsFile
from fichead_net.ui.choices import Choice, Joining
from fichead_net.ui.jsonl import JsonVoice, emit
from fichead_net.ui.lines import LineFront, is_terminal

if TYPE_CHECKING:
    from fichead_net.ui.screen.front import ScreenFront
    from fichead_net.ui.screen.terminal import Terminal

LEFT = Stopped(Exit.DONE, "")


class Mode(Enum):
    SCREEN = auto()
    PLAIN = auto()
    JSON = auto()


def usable_mode() -> Mode:
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)) or os.environ.get("TERM") == "dumb":
        return Mode.PLAIN
    from fichead_net.ui.screen.terminal import has_console

    return Mode.SCREEN if has_console() else Mode.PLAIN


def run(work: Coroutine[None, None, Stopped]) -> Stopped:
    """A signal to stop is taken as the player leaving, so that the others are told."""

    async def guarded() -> Stopped:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(work)
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(
                    number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(task.cancel)
                )
        with suppress(asyncio.CancelledError):
            return await task
        return LEFT

    return event_loop.run(guarded())


async def attend(choice: Choice, file: SettingsFile, way: "Mode | Terminal") -> Stopped:
    """Asks for the table's password, where it has one and there is someone to ask."""
    while (finished := await _attend_once(choice, file, way)).wants_password:
        assert isinstance(choice, Joining)
        wrong = finished.reason if choice.password else ""
        if not isinstance(way, Mode):
            from fichead_net.ui.screen import menus

            password = await menus.password(way, wrong)
        elif way is Mode.PLAIN and is_terminal(sys.stdin) and not wrong:
            password = _ask_password()
        else:
            break
        if not password:
            break
        choice = replace(choice, password=password)
    return finished


def _ask_password() -> str:
    # The prompt holds up the loop, so Ctrl-C must interrupt it directly.
    ours = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return getpass.getpass("This table has a password. Type it: ")
    except (KeyboardInterrupt, EOFError):
        return ""
    finally:
        signal.signal(signal.SIGINT, ours)


async def _attend_once(choice: Choice, file: SettingsFile, way: "Mode | Terminal") -> Stopped:
    try:
        party = party_for(choice, file)
        try:
            front = _front(party if isinstance(party, Host) else None, file, way)
            return await front.run(party.start(front.tell))
        finally:
            await party.stop()
    except AddressError as error:
        return Stopped(Exit.USAGE, str(error))
    except (NetworkError, StoreError) as error:
        return Stopped(Exit.LOST, str(error))
    except Fault as fault:
        return Stopped(Exit.FAILED, f"The saved game cannot go on. {fault}")


def _front(
    host: Host | None, file: SettingsFile, way: "Mode | Terminal"
) -> "LineFront | ScreenFront":
    hosting, online = host is not None, host.hosting if host and host.hosting.online else None
    if way is Mode.JSON:
        if host and online:
            host.lingers = True
            emit("listening", port=online.port)
        return LineFront(JsonVoice(), hosting)
    lines = invitations(online.bind, online.port) if online else []
    if online and online.password:
        lines = [(line, f"has a password; {network}") for line, network in lines]
    if isinstance(way, Mode):
        from fichead_net.ui.plain import PlainVoice

        # Git Bash hands a person's typing over a pipe.
        person = is_terminal(sys.stdin) or "MSYSTEM" in os.environ
        if host:
            host.lingers = not person
        voice = PlainVoice(lines, hosting=hosting, bell=file.settings.bell, rematches=person)
        return LineFront(voice, hosting)
    from fichead_net.ui.screen.front import ScreenFront

    return ScreenFront(way, hosting, lines)
