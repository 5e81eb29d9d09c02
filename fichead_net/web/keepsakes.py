"""What a guest can take home: the evening's page, and its transcripts."""

import asyncio
import io
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from fichead_net.audit.account import Account
from fichead_net.audit.evening import audit_evening
from fichead_net.audit.verdict import Audit
from fichead_net.progress import Progress
from fichead_net.reports import page
from fichead_net.store import disk
from fichead_net.store.games import audit_each, files_of_evening
from fichead_net.threads import in_daemon_thread


class Made(NamedTuple):
    """The two files."""

    page: bytes
    transcripts: bytes  # a zip file


class Keepsakes:
    """Makes them from the host's files of this evening, once for each game that ends."""

    def __init__(self, home: Path, evening: bytes) -> None:
        self._home = home
        self._evening = evening
        self._audits: dict[bytes, tuple[Path, Audit]] = {}  # by table id
        self._made: tuple[object, Made | None] | None = None
        self._lock = asyncio.Lock()

    async def made(self, account: Account, in_play: bytes | None) -> Made | None:
        """They are made afresh if the host's `account` has changed. None if no game has ended."""
        moment = account, in_play
        async with self._lock:
            if self._made is None or self._made[0] != moment:
                self._made = moment, await in_daemon_thread(lambda: self._make(account, in_play))
            return self._made[1]

    def _make(self, account: Account, in_play: bytes | None) -> Made | None:
        for path, opened in files_of_evening(self._home, [self._evening]).items():
            if opened.table_id not in (in_play, *self._audits):
                for audit in audit_each([path], Progress())[0]:
                    if audit.board and audit.board.has_ended:
                        self._audits[opened.table_id] = path, audit
        if not self._audits:
            return None
        archive = io.BytesIO()
        with ZipFile(archive, "w") as zipped:
            for path, _ in self._audits.values():
                zipped.writestr(ZipInfo(path.name), disk.read(path))
        night = audit_evening([audit for _, audit in self._audits.values()], count=account.count)
        return Made(page.of_evening(night).encode(), archive.getvalue())
