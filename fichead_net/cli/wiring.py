"""From a user's choice to the thing that carries it out."""

import getpass
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from fichead_net.cli.resuming import resume
from fichead_net.cli.serve_ssh import serve_ssh
from fichead_net.hosting.host import Host
from fichead_net.hosting.hosted_table import next_bot
from fichead_net.net.addresses import parse_address
from fichead_net.net.client import Show
from fichead_net.seat.view import Controls, Seated, Update
from fichead_net.store.seats import Asked
from fichead_net.store.settings import SettingsFile
from fichead_net.store.tables import Bot, Hosting
from fichead_net.text import MAX_NAME, tidy_name
from fichead_net.ui.choices import Choice, Joining, Learning, NewTable, OldTable


class Party(Protocol):
    """Whatever a front end plays through: a host, a guest or the lesson."""

    async def start(self, show: Show) -> Controls: ...

    async def stop(self) -> None: ...


def party_for(choice: Choice, file: SettingsFile) -> Party:
    """Raises AddressError, NetworkError or StoreError."""
    home = file.path.parent
    match choice:
        case NewTable():
            return _new_table(home, choice, _remember_name(choice.name, file))
        case OldTable():
            return resume(choice)
        case Joining():
            from fichead_net.net.remote_seat import RemoteSeat

            address = parse_address(choice.address)
            asked = Asked(_remember_name(choice.name, file), by_default=choice.name is None)
            file.save(replace(file.settings, address=address.short))
            password = choice.password.strip()
            return RemoteSeat(home, address, asked, password, choice.watch, choice.queue)
        case Learning(pace):
            from fichead_net.ui.coaching.lesson import Lesson

            return Lesson(pace)


def default_name(file: SettingsFile) -> str:
    """The last name used, or else the one that the player logs in with."""
    with suppress(OSError, KeyError, ImportError, ValueError):
        return file.settings.name or tidy_name(getpass.getuser()[:MAX_NAME])
    return "Player"


def is_nameless(choice: Choice, file: SettingsFile) -> bool:
    """Whether the player is about to meet others, and has never said what to be called."""
    if isinstance(choice, Joining) or (isinstance(choice, NewTable) and choice.online):
        return choice.name is None and not file.settings.name
    return False


def saving_new_names(show: Show, file: SettingsFile) -> Show:
    """A name that changes with no new seating is one that the player asked for."""
    name = ""

    def save_and_show(update: Update) -> None:
        nonlocal name
        is_seating = any(isinstance(event, Seated) for event in update.events)
        if name and update.view.name != name and not is_seating:
            file.save(replace(file.settings, name=update.view.name))
        if update.view.connected:
            name = update.view.name
        show(update)

    return save_and_show


def _remember_name(given: str | None, file: SettingsFile) -> str:
    if given:
        file.save(replace(file.settings, name=given))
    return given or default_name(file)


def _new_table(home: Path, table: NewTable, name: str) -> Host:
    bots: tuple[Bot, ...] = ()
    for _ in range(table.bots):
        bots += (next_bot(table.level, bots),)
    hosting = Hosting(
        name=name,
        seated=table.seated,
        bots=bots,
        terms=table.terms,
        pace=table.pace,
        think_ms=table.think_ms,
        certificate=b"",  # the host makes one
        online=table.online,
        bind=table.bind,
        password=table.password.strip(),
        ssh=table.ssh,
        ssh_port=table.ssh_port,
    )
    return Host.new(home, hosting, table.port, serve_ssh)
