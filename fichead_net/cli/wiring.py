"""From a user's choice to the thing that carries it out."""

import getpass
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from fichead_net.net.addresses import parse_address
from fichead_net.net.host import Host, next_bot
from fichead_net.seat.view import Controls, Update
from fichead_net.store.disk import StoreError
from fichead_net.store.seats import Asked, has_saved_seat
from fichead_net.store.settings import SettingsFile
from fichead_net.store.tables import Bot, Hosting, TableFiles, saved_tables
from fichead_net.text import MAX_NAME, as_text, tidy_name
from fichead_net.ui.choices import Choice, Joining, Learning, NewTable, OldTable


class Party(Protocol):
    async def start(self, show: Callable[[Update], None]) -> Controls: ...

    async def stop(self) -> None: ...


def party_for(choice: Choice, file: SettingsFile) -> Party:
    """Raises AddressError, NetworkError or StoreError."""
    home = file.path.parent
    match choice:
        case NewTable():
            return _new_table(home, choice, _name(choice.name, file))
        case OldTable():
            return _old_table(home, choice)
        case Joining():
            from fichead_net.net.remote_seat import RemoteSeat

            address = parse_address(choice.address)
            asked = Asked(_name(choice.name, file), by_default=choice.name is None)
            file.save(replace(file.settings, address=address.short))
            return RemoteSeat(home, address, asked, choice.password.strip(), choice.watch)
        case Learning(pace):
            from fichead_net.ui.lesson import Lesson

            return Lesson(pace)


def default_name(file: SettingsFile) -> str:
    with suppress(OSError, KeyError, ImportError, ValueError):
        return file.settings.name or tidy_name(getpass.getuser()[:MAX_NAME])
    return "Player"


def _name(given: str | None, file: SettingsFile) -> str:
    if given:
        file.save(replace(file.settings, name=given))
    return given or default_name(file)


def _new_table(home: Path, table: NewTable, name: str) -> Host:
    bots: tuple[Bot, ...] = ()
    for _ in range(table.bots):
        bots += (next_bot(table.level, bots),)
    hosting = Hosting(name, table.seated, bots, table.terms, table.pace, table.think_ms, b"")
    hosting = replace(
        hosting, online=table.online, bind=table.bind, password=table.password.strip()
    )
    return Host.new(home, hosting, table.port)


def _old_table(home: Path, old: OldTable) -> Host:
    folders = [old.folder] if old.folder else saved_tables(home)
    # `host --resume` means last night's friends, not this morning's bots.
    for online in (False,) if old.offline_only else (True, False):
        for files in _unused(folders):
            if files.hosting.online == online:
                given = {"bind": old.bind, "port": old.port or None}
                fields = {**given, "pace": old.pace, "think_ms": old.think_ms}
                changes = {key: value for key, value in fields.items() if value is not None}
                return Host.resume(files, replace(files.hosting, **changes))
            files.close()
    raise StoreError("There is no unfinished game to resume, unless it is open in another window.")


def _unused(folders: list[Path]) -> Iterator[TableFiles]:
    return filter(None, map(TableFiles.open, folders))


def unfinished(file: SettingsFile) -> tuple[list[tuple[Choice, str]], str]:
    """The latest unfinished game of each kind with a few words on it, and any trouble."""
    found: dict[str, Choice] = {}
    home, address, trouble = file.path.parent, file.settings.address, ""
    if address and has_saved_seat(home):
        found[f"your seat at {as_text(address)}"] = Joining(address, file.settings.name or None)
    for folder in saved_tables(home):
        try:
            for files in _unused([folder]):
                files.close()
                online = files.hosting.online
                what = "the table that you hosted" if online else "your game against bots"
                found.setdefault(what, OldTable(folder=folder))
        except StoreError as error:
            trouble = str(error)
    return [(choice, what) for what, choice in found.items()], trouble
