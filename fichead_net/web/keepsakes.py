"""What a guest can take home: the evening's page, and its transcripts."""

import asyncio
import io
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from fichead_net.audit.account import Account
from fichead_net.audit.evening import audit_evening
from fichead_net.audit.verdict import Audit, already_checked
from fichead_net.progress import Progress
from fichead_net.reports import page
from fichead_net.seat.view import CalledOff, Update
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.games import audit_each, files_of_evening
from fichead_net.threads import in_daemon_thread


class Made(NamedTuple):
    """The evening's HTML page and its transcripts, ready to download."""

    page: bytes
    transcripts: bytes  # a zip file


class Keepsakes:
    """Builds the downloads from the games that the host's seat has checked, and caches them."""

    def __init__(self, home: Path, evening: bytes) -> None:
        self._home = home
        self._evening = evening
        self._account = Account()
        self._games: dict[bytes, Audit] = {}  # by table id
        # Any that ended before a resume are checked now, so that no one waits for that later.
        self._earlier = asyncio.ensure_future(in_daemon_thread(self._audit_saved_games))
        self._made: tuple[Account, Made | None] | None = None
        self._lock = asyncio.Lock()

    def hear(self, update: Update) -> None:
        self._account = update.view.account
        called_off = [one.history for one in update.events if isinstance(one, CalledOff)]
        for history in filter(None, [update.view.history, *called_off]):
            if history.board.has_ended:
                self._games[history.table_id] = already_checked(history)

    async def made(self) -> Made | None:
        """None if no game has ended."""
        async with self._lock:
            account, games = self._account, await self._earlier | self._games
            if self._made is None or self._made[0] != account:
                self._made = account, await in_daemon_thread(partial(self._make, account, games))
            return self._made[1]

    def _audit_saved_games(self) -> dict[bytes, Audit]:
        paths = list(files_of_evening(self._home, [self._evening]))
        audits = audit_each(paths, Progress())[0] if paths else []
        return {one.history.table_id: one for one in audits if one.history and one.has_last_record}

    def _make(self, account: Account, games: dict[bytes, Audit]) -> Made | None:
        if not games:
            return None
        archive = io.BytesIO()
        with ZipFile(archive, "w") as zipped:
            for path, opened in files_of_evening(self._home, [self._evening]).items():
                if opened.table_id in games:
                    with suppress(StoreError):  # a file that has just been deleted is left out
                        zipped.writestr(ZipInfo(path.name), disk.read(path))
        night = audit_evening(list(games.values()), count=account.count)
        return Made(page.of_evening(night).encode(), archive.getvalue())
