"""One visit to one table: a party, a front end, and the ways in which it can end."""

import asyncio
import signal
import sys
from collections.abc import Coroutine
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fichead_net.board.findings import Fault
from fichead_net.cli import console
from fichead_net.cli.console import Mode
from fichead_net.cli.wiring import party_for, saving_new_names
from fichead_net.hosting.host import Host
from fichead_net.lines import output, signals
from fichead_net.lines.front import LineFront
from fichead_net.lines.input import is_terminal
from fichead_net.lines.jsonl import JsonVoice, emit
from fichead_net.lines.output import OutputError
from fichead_net.net import event_loop
from fichead_net.net.addresses import AddressError, invitations
from fichead_net.net.sockets import BindError, NetworkError, PortError, SshPortError
from fichead_net.seat.view import Exit, Stopped
from fichead_net.store.disk import StoreError
from fichead_net.store.settings import SettingsFile
from fichead_net.store.tables import Hosting
from fichead_net.ui.choices import Choice, Joining, NewTable, OldTable

if TYPE_CHECKING:
    from fichead_net.screen.front import ScreenFront
    from fichead_net.screen.toolkit.terminal import Terminal

LEFT = Stopped(Exit.DONE, "")


def run(work: Coroutine[None, None, Stopped]) -> Stopped:
    """A signal to stop is taken as the player leaving, so that the others are told."""

    async def until_stopped() -> Stopped:
        task = asyncio.create_task(work)
        _cancel_on_signals(task)
        with suppress(asyncio.CancelledError):
            return await task
        return LEFT

    return event_loop.run(until_stopped())


def _cancel_on_signals(task: asyncio.Task[Stopped]) -> None:
    loop = task.get_loop()

    def cancel(number: int, frame: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(task.cancel)

    # Not loop.add_signal_handler, which Windows lacks. No system has all four.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, cancel)


async def attend(
    choice: Choice, file: SettingsFile, way: "Mode | Terminal", stay: bool = False
) -> Stopped:
    """Asks for the table's password, where it has one and there is someone to ask."""
    while True:
        stopped = await _attend_once(choice, file, way, stay)
        if not (stopped.wants_password and isinstance(choice, Joining)):
            return stopped
        wrong = stopped.reason if choice.password else ""
        password = await _ask_password(way, wrong)
        if not password:
            return stopped
        choice = replace(choice, password=password)


async def _ask_password(way: "Mode | Terminal", wrong: str) -> str | None:
    if not isinstance(way, Mode):
        from fichead_net.ui.screen import menus

        return await menus.password(way, wrong)
    if way is Mode.PLAIN and is_terminal(sys.stdin) and not wrong:
        return console.ask_secret("This table has a password. Type it: ")
    return None


async def _attend_once(
    choice: Choice, file: SettingsFile, way: "Mode | Terminal", stay: bool
) -> Stopped:
    try:
        party = party_for(choice, file)
        try:
            host = party if isinstance(party, Host) else None
            with ExitStack() as visit:
                front = _front(host, file, way, stay, visit)
                return await front.run(party.start(saving_new_names(front.tell, file)))
        finally:
            await party.stop()
    except AddressError as error:
        return Stopped(Exit.USAGE, str(error))
    except (BindError, PortError) as error:
        return Stopped(Exit.LOST, f"{error}{_advice_on_flags(error, choice, way)}")
    except (NetworkError, StoreError, OutputError) as error:
        return Stopped(Exit.LOST, str(error))
    except Fault as fault:
        return Stopped(Exit.FAILED, f"The saved game cannot go on. {fault}")


def _advice_on_flags(error: NetworkError, choice: Choice, way: "Mode | Terminal") -> str:
    """Only for one who is known to be at a command line."""
    gave_flags = isinstance(choice, NewTable | OldTable) and any(
        [choice.bind, choice.port, choice.ssh_port]
    )
    if not (gave_flags or isinstance(way, Mode)):
        return ""
    if isinstance(error, SshPortError):
        return " Or give --ssh and another --ssh-port."
    return " Or leave out --bind." if isinstance(error, BindError) else " Or give another --port."


def _front(
    host: Host | None, file: SettingsFile, way: "Mode | Terminal", stay: bool, visit: ExitStack
) -> "LineFront | ScreenFront":
    """Whatever it changes about Ctrl-C and Ctrl-Z lasts as long as `visit`."""
    if way is Mode.JSON:
        return _json_front(host, stay)
    is_relied_on = host is not None and host.hosting.online
    if isinstance(way, Mode):
        front = _plain_front(host, file, stay)
        if is_terminal(sys.stdin):
            visit.enter_context(signals.catching("SIGINT", front.interrupt))
        if is_relied_on:
            visit.enter_context(signals.catching("SIGTSTP", front.refuse_to_suspend))
        return front
    from fichead_net.screen.front import ScreenFront

    if is_relied_on:
        visit.enter_context(way.refusing_to_suspend())
    return ScreenFront(way, host is not None, _invitations(host))


def _json_front(host: Host | None, stay: bool) -> LineFront:
    if host and host.hosting.online:
        host.lingers = True
        with output.writing():
            emit("listening", port=host.hosting.port, **_ssh_fields(host.hosting))
    return LineFront(JsonVoice(hosting=host is not None), host is not None, stay=stay)


def _ssh_fields(hosting: Hosting) -> dict[str, object]:
    if not hosting.ssh:
        return {}
    return {"ssh_port": hosting.ssh_port, "ssh_password": hosting.ssh_password or None}


def _plain_front(host: Host | None, file: SettingsFile, stay: bool) -> LineFront:
    from fichead_net.lines.plain import PlainVoice

    hosting = host is not None
    person = console.is_a_person_typing()
    if host:
        host.lingers = not person  # a person is offered a rematch, and leaves when ready
    lines = _invitations(host)
    voice = PlainVoice(lines, hosting=hosting, bell=file.settings.bell, rematches=person or stay)
    return LineFront(voice, hosting, stay=stay, asks=is_terminal(sys.stdin))


def _invitations(host: Host | None) -> list[tuple[str, str]]:
    """What friends should type, and the network on which each line works."""
    if host is None or not host.hosting.online:
        return []
    lines = invitations(host.hosting.bind, host.hosting.port)
    if host.hosting.password:
        return [(line, f"has a password; {network}") for line, network in lines]
    return lines
