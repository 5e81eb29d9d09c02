"""What a host keeps for the guests whose seats it runs. All of it is private.

ssh-key.state               the host key, which outlasts every table
tables/ID/ssh-guests.state  who has come by SSH or phone, and the code for each one's seat
tables/ID/ssh-seat-N.state  the journal of guest N's seat
"""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct

from fichead_net.options import Route
from fichead_net.store.disk import DamagedError, StoreError, shown
from fichead_net.store.journal import Journal
from fichead_net.store.seats import SEAT
from fichead_net.transcript.codec import Count, DecodeError, Decoder, encode


class SavedGuest(Struct, frozen=True):
    """A guest whose seat the host's computer runs."""

    number: Count
    login: str  # the name that they first gave
    name: str  # at the table, which may have numbered it, or they may have changed it
    code: str
    route: Route = Route.SSH  # by which they last came
    token: str = ""  # by which their browser is known, if they last came by one
    watches: bool = False  # they have stood up
    is_here: bool = False  # they were at the table when it last ran, if only with a locked phone
    has_left: bool = False  # by choice, so their browser comes back only when they ask
    has_gone_home: bool = False  # and has given up any game that they were in

    def __repr__(self) -> str:
        return f"SavedGuest({self.number})"


_read_guest = Decoder(SavedGuest)


def host_key(home: Path, make: Callable[[], bytes]) -> bytes:
    """The SSH host key. It is made only once, since ssh refuses an address whose key changes.

    Raises StoreError.
    """
    journal = Journal(home / "ssh-key.state", "sshkey")
    try:
        if not journal.path.exists():
            journal.replace(make())
        (key,) = journal.read()
    except (DamagedError, ValueError):
        raise StoreError(
            f"{shown(journal.path)} is damaged, so SSH guests cannot be taken. Put back a good "
            "copy. Or delete it for a new key, which ssh will warn your past guests about."
        ) from None
    return key


class GuestFiles:
    """The files of one table's guests. The methods raise StoreError."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._journal = Journal(folder / "ssh-guests.state", "sshguests")

    def read(self) -> list[SavedGuest]:
        try:
            return [_read_guest(note) for note in self._journal.read()]
        except DecodeError:
            raise DamagedError(self._journal.path) from None

    def save(self, guests: Iterable[SavedGuest]) -> None:
        self._journal.replace(*map(encode, guests))

    def restore(self) -> None:
        self._journal.restore()

    def seat(self, guest: SavedGuest) -> Journal:
        return Journal(self._folder / f"ssh-seat-{guest.number}.state", SEAT)
