"""Auditing saved games, with the same code as `fichead audit`."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from fichead_net.api.errors import TranscriptError


@dataclass(frozen=True)
class Finding:
    """One fact that an audit turned up. `hand` and `seat` are None where none applies."""

    code: str  # stable, unlike the wording of `text`
    hand: int | None
    seat: int | None
    text: str


@dataclass(frozen=True)
class Report:
    """What an audit found."""

    verdict: str  # "fair", "unproven" or "failed"
    findings: list[Finding]
    _json: str = field(repr=False)

    def as_json(self) -> str:
        """The line that `fichead audit --json` prints, as text, without its line ending."""
        return self._json


def audit(*paths: str | PathLike[str]) -> Report:
    """Check a transcript; or several copies of one game, and that they agree.

    With no path it checks the latest game. A game that fails is no error: see the `verdict`.

    >>> audit("protocol/vectors/open.fichead").verdict
    'fair'

    Raises TranscriptError if a file cannot be read, is no transcript, or is of a different game.
    """
    # Imported only here, so that a program that only plays does not load the cryptography.
    from fichead_net.reports import data
    from fichead_net.store.disk import StoreError
    from fichead_net.store.games import audit_files
    from fichead_net.store.home import data_folder, past_games

    files = [Path(path).expanduser() for path in paths] or past_games(data_folder())[:1]
    if not files:
        raise TranscriptError("No game has been saved here yet. Play one, or name a file.")
    try:
        checked = audit_files(files)
    except StoreError as error:
        raise TranscriptError(str(error)) from None
    findings = [Finding(one.code.value, one.hand, one.seat, one.text) for one in checked.findings]
    return Report(checked.verdict.value, findings, data.report(checked))
