"""From a user's choice to one visit to a table, and the ways in which it can fail."""

import warnings
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from fichead_net.board.findings import Fault
from fichead_net.career.copies import Me
from fichead_net.hosting.doors import Door, DoorPortError, DoorServer, Entrance
from fichead_net.hosting.host import Host
from fichead_net.hosting.laptop import open_in_browser
from fichead_net.lines import jsonl
from fichead_net.lines.output import OutputError
from fichead_net.net.addresses import (
    DEFAULT_PHONE_PORT,
    DEFAULT_SSH_PORT,
    AddressError,
    parse_address,
)
from fichead_net.net.remote_seat import RemoteSeat
from fichead_net.net.sockets import BindError, NetworkError, PortError
from fichead_net.options import Hosting, Route
from fichead_net.seat.handshake import Guest
from fichead_net.seat.view import LEFT, Controls, Exit, Seated, Show, Stopped, Update
from fichead_net.store.disk import StoreError
from fichead_net.store.seats import Asked
from fichead_net.store.settings import SettingsFile
from fichead_net.ui import invitations
from fichead_net.ui.choices import PARTY, Choice, Joining, Learning, Resuming
from fichead_net.ui.coaching.lesson import Lesson
from fichead_net.ui.evening import KeptEvening
from fichead_net.ui.forms import Start
from fichead_net.ui.options import flag_for


class Party(Protocol):
    """Whatever a front end plays through: a host, a guest or the lesson."""

    async def start(self, show: Show) -> Controls: ...

    async def stop(self) -> None: ...


async def serve_ssh(entrance: Entrance) -> DoorServer:
    # Silence asyncssh's warnings of old ciphers, which are not offered here.
    warnings.filterwarnings("ignore", module="asyncssh")
    from fichead_net.ssh.server import GuestServer  # slow to import

    return GuestServer(entrance)


async def serve_phones(entrance: Entrance) -> DoorServer:
    from fichead_net.web.server import PhoneServer  # slow to import

    return PhoneServer(entrance)


SSH = Door(Route.SSH, "SSH guests", DEFAULT_SSH_PORT, serve_ssh)
PHONES = Door(Route.PHONE, "phone guests", DEFAULT_PHONE_PORT, serve_phones)
DOORS = [SSH, PHONES]


def announce(hosting: Hosting) -> None:
    jsonl.announce(hosting, PHONES.invitation(hosting) if hosting.phone else None)


def open_hosts_view(hosting: Hosting) -> None:
    if hosting.party and hosting.phone:
        open_in_browser(invitations.hosts_view(hosting))


async def visit(
    choice: Choice,
    file: SettingsFile,
    attend: Callable[[Start], Awaitable[Stopped]],
    *,
    lingers: bool,
    advises_flags: bool,
    opened: Callable[[Hosting], None] | None = None,
    closed: Callable[[list[str]], None] | None = None,
) -> Stopped:
    """Visit a table once, and turn each failure into a message.

    `lingers` keeps an unattended host open after a game, for anyone who dropped to fetch its end.
    `opened` is told of a table's ports, and `closed` is given the lines that close the evening,
    however it ends.
    """
    try:
        party = party_for(choice, file)
        evening = KeptEvening(Me(file.path.parent, file.default_name))
        stopped = LEFT
        try:
            if isinstance(party, Host) and party.hosting.online:
                party.lingers = lingers
                if opened:
                    opened(party.hosting)
            stopped = await attend(lambda show: party.start(_keeping(show, file, evening)))
            return stopped
        finally:
            await party.stop()
            if stopped.exit is not Exit.FAILED:  # a failed check would make any summary misleading
                evening.note_results()
                if closed:
                    closed(evening.close(stopped))
    except AddressError as error:
        return Stopped(Exit.USAGE, str(error))
    except (BindError, PortError) as error:
        return Stopped(Exit.LOST, f"{error} {_other_flags(error)}" if advises_flags else str(error))
    except (NetworkError, StoreError, OutputError) as error:
        return Stopped(Exit.LOST, str(error))
    except Fault as fault:
        return Stopped(Exit.FAILED, f"The saved game cannot go on. {fault}")


async def visit_in_json(choice: Choice, file: SettingsFile, stay: bool) -> Stopped:
    attend = partial(jsonl.attend, stay=stay)
    stopped = await visit(choice, file, attend, lingers=True, advises_flags=True, opened=announce)
    return with_advice_on_the_password(stopped, choice)


def with_advice_on_the_password(stopped: Stopped, choice: Choice) -> Stopped:
    if stopped.wants_password and isinstance(choice, Joining) and not choice.password:
        return replace(stopped, reason=f"{stopped.reason} Then join with --password.")
    return stopped


def party_for(choice: Choice, file: SettingsFile) -> Party:
    """The host, guest or lesson for a choice. Raises AddressError, NetworkError or StoreError."""
    home = file.path.parent
    match choice:
        case Hosting():
            return Host.new(home, replace(choice, name=_remember_name(choice.name, file)), DOORS)
        case Resuming(folder, changes):
            return Host.resume(folder, changes, DOORS)
        case Joining():
            address = parse_address(choice.address)
            asked = Asked(_remember_name(choice.name, file), by_default=not choice.name)
            file.save(replace(file.settings, address=address.short))
            guest = Guest(
                asked.name,
                password=choice.password.strip(),
                watch=choice.watch,
                queue=choice.queue,
                asks=choice.asks,
                namesake=choice.namesake,
            )
            return RemoteSeat(home, address, asked, guest)
        case Learning(pace):
            return Lesson(pace)


def _remember_name(given: str, file: SettingsFile) -> str:
    if given and given != PARTY.name:
        file.save(replace(file.settings, name=given))
    return given or file.default_name


def _keeping(show: Show, file: SettingsFile, evening: KeptEvening) -> Show:
    """Wrap `show` so that the evening is noted, and a change of name is remembered."""
    name = ""

    def save_and_show(update: Update) -> None:
        nonlocal name
        is_seating = any(isinstance(event, Seated) for event in update.events)
        if name and update.view.name != name and not is_seating:
            file.save(replace(file.settings, name=update.view.name))
        if update.view.connected:
            name = update.view.name
        show(update)
        evening.hear(update)

    return save_and_show


def _other_flags(error: NetworkError) -> str:
    if isinstance(error, DoorPortError):
        return f"Or give {flag_for(error.route)} and another --{error.route}-port."
    return "Or leave out --bind." if isinstance(error, BindError) else "Or give another --port."
