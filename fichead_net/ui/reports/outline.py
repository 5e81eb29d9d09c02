"""An audit hand by hand, as both the text and the page lay it out."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from fichead_net.audit.verdict import Audit
from fichead_net.board.findings import Finding
from fichead_net.board.news import Closed
from fichead_net.ui.narration import Narrator


class Section(Struct, frozen=True):
    """One hand. If `number` is None, what was found outside any hand."""

    number: int | None
    notes: list[str]
    closed: Closed | None = None  # None unless it was checked to its end
    loss: str = ""


def outline(audit: Audit) -> list[Section]:
    """The hands that were closed, then whatever else has a finding."""
    by_hand: dict[int | None, list[Finding]] = {}
    for finding in audit.findings:
        by_hand.setdefault(finding.hand, []).append(finding)
    sections = []
    if board := audit.board:
        narrator = Narrator(board.names, None)
        for closed in board.closed:
            notes = _tally(by_hand.pop(closed.number, []))
            sections.append(Section(closed.number, notes, closed, narrator.loss(closed)))
    return sections + [Section(number, _tally(found)) for number, found in by_hand.items()]


def _tally(findings: Iterable[Finding]) -> list[str]:
    """Each finding once, with how often it came up."""
    return [
        finding.text if times == 1 else f"{finding.text} ({times} times)"
        for finding, times in Counter(findings).items()
    ]
