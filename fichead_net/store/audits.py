"""Auditing games from their files."""

from collections.abc import Sequence
from pathlib import Path

from fichead_net.audit.verdict import Audit, DifferentGamesError, audit, compare
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.transcript.container import TRANSCRIPT


def audit_files(paths: Sequence[Path]) -> Audit:
    """Check each copy of one game, and that they agree. Raises StoreError."""
    try:
        return compare([audit(*disk.read_items(path, TRANSCRIPT)) for path in paths])
    except DifferentGamesError:
        raise StoreError("Those files are of different games. Audit them one at a time.") from None
