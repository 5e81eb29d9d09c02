"""The secret by which a table knows someone again who comes back on the same computer."""

import secrets
from contextlib import suppress
from pathlib import Path

from fichead_net.fairness.keys import digest
from fichead_net.store.disk import StoreError
from fichead_net.store.journal import Journal

SECRET_SIZE = 32


def badge_for(home: Path, table: bytes) -> bytes:
    """This computer's badge at one table. It differs for each table, so none can reuse it.

    A lost or unsavable secret is made afresh. The player may then be asked if they were here.
    """
    journal = Journal(home / "badge.key", "badge")
    secret = b""
    with suppress(StoreError):
        secret = b"".join(journal.read())
    if len(secret) != SECRET_SIZE:
        secret = secrets.token_bytes(SECRET_SIZE)
        with suppress(StoreError):
            journal.replace(secret)
    return digest("badge", secret + table)
