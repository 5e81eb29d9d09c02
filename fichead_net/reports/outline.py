"""An audit hand by hand, as both the text and the page lay it out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit.verdict import Audit
from fichead_net.board.findings import Code, Finding
from fichead_net.board.news import Closed, Folded, HandResult
from fichead_net.reports.explanations import note
from fichead_net.reports.narrator import Narrator

REDEALT = "Dealt again after the forfeit, which only the host's word supports."


class HandState(StrEnum):
    """How far a hand got, in the word that a report gives it."""

    FAIR = "fair"
    DEALT = "fairly dealt, but the table acted for someone"
    UNPROVEN = "unproven"
    FAILED = "failed"
    FOLDED = "folded"
    VOID = "void"
    UNCHECKED = "not checked to its end"


class Section(Struct, frozen=True):
    """One deal of a hand. A void hand and its redeal have the same number, and a section each."""

    number: int
    state: HandState
    notes: list[str]
    closed: Closed | None = None  # None unless it was checked to its end
    loss: str = ""


class Outline(Struct, frozen=True):
    """Every finding is in one section, or else among the `others`."""

    sections: list[Section]
    others: list[str]


def outline(audit: Audit) -> Outline:
    names = audit.board.names if audit.board else ()
    results = {one.number: one for one in audit.board.results} if audit.board else {}
    by_hand: dict[int | None, list[Finding]] = {number: [] for number in results}
    for finding in audit.findings:
        by_hand.setdefault(finding.hand, []).append(finding)
    sections = [
        section
        for number in sorted(number for number in by_hand if number is not None)
        for section in _sections(number, by_hand[number], results.get(number), names)
    ]
    acted_in = {step.hand for step in audit.on_trust}
    sections = [
        replace(one, state=HandState.DEALT)
        if one.state is HandState.FAIR and one.number in acted_in
        else one
        for one in sections
    ]
    return Outline(sections, _tally(by_hand.get(None, []), names))


def _sections(
    number: int, findings: list[Finding], result: HandResult | None, names: Sequence[str]
) -> Iterator[Section]:
    """All the deals of one hand. The finding that a deal is void is the last of that deal's."""
    found: list[Finding] = []
    redealt = False
    for finding in findings:
        found.append(finding)
        if finding.code is Code.VOID:
            yield Section(number, HandState.VOID, _tally(found, names))
            found = []
            redealt = True
    notes = _tally(found, names)
    if result:
        loss = Narrator(names, None).loss(result)
        notes = [REDEALT, *notes] if redealt else notes
        closed = result if isinstance(result, Closed) else None
        yield Section(number, _state(found, result), notes, closed, loss)
    elif found:
        yield Section(number, _state(found, result), notes)


def _state(findings: list[Finding], result: HandResult | None) -> HandState:
    # A hand can close soundly in one copy, and still fail by differing from another.
    if any(finding.accuses for finding in findings):
        return HandState.FAILED
    if result is None:
        return HandState.UNCHECKED
    if isinstance(result, Folded):
        return HandState.FOLDED
    return HandState.FAIR if result.proven else HandState.UNPROVEN


def _tally(findings: Iterable[Finding], names: Sequence[str]) -> list[str]:
    """Each finding once, with how often it came up."""
    notes = Counter(note(finding, names) for finding in findings)
    return [text if times == 1 else f"{text} ({times} times)" for text, times in notes.items()]
