"""The audit as text."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from fichead_net.audit.evening import Evening
from fichead_net.audit.verdict import Audit, Verdict
from fichead_net.board.history import History
from fichead_net.reports import evening, explanations
from fichead_net.reports.outline import Section, outline
from fichead_net.rules.cards import show

INDENT = "    "


def report(audit: Audit, width: int = 79) -> str:
    return "\n".join(_wrapped(line, width) for line in _paragraphs(audit))


def of_evening(night: Evening, unreadable: Sequence[str] = (), width: int = 79) -> str:
    """One verdict on several games, a line for each, and the standings."""
    lines = [f"{night.verdict.upper()}. {evening.headline(night)}", ""]
    for label, game in evening.labelled(night):
        lines += [f"{label}: {evening.line_for(game)}"]
        if game.verdict is not Verdict.FAIR and not game.was_called_off:
            lines.append(INDENT + explanations.headline(game))
    lines += [f"Not checked: {problem}" for problem in unreadable]
    if night.standings:
        lines += ["", "Standings, with a point for each player placed below"]
        lines += [f"{INDENT}{evening.standing_in_full(one)}" for one in night.standings]
    return "\n".join(_wrapped(line, width) for line in lines)


def _paragraphs(audit: Audit) -> Iterator[str]:
    yield f"{audit.verdict.upper()}. {explanations.headline(audit)}"
    yield ""
    if audit.history:
        yield from _game(audit, audit.history)
        yield ""
    hands = outline(audit)
    for section in hands.sections:
        yield from _section(section)
    if hands.others:
        yield "Also:"
        yield from (INDENT + note for note in hands.others)
    for heading, text in explanations.meaning(audit):
        yield ""
        yield heading
        yield INDENT + text


def _game(audit: Audit, history: History) -> Iterator[str]:
    yield f"Players: {explanations.players(audit)}. {explanations.result(history.board)}"
    if places := explanations.places(history.board):
        yield f"Places: {places}"
    yield f"Terms: {explanations.terms(history.opening)}"
    yield f"Table mark:   {show(history.charter.mark)}"
    if history.closing_mark:
        yield f"Closing mark: {show(history.closing_mark)}"
    if audit.fingerprint:
        yield f"Fingerprint:  {audit.fingerprint.hex()}"


def _section(section: Section) -> Iterator[str]:
    title = f"Hand {section.number}, {section.state}:"
    if section.closed:
        yield f"{title} {explanations.hand_checks(section.closed)}"
    else:
        yield title
    if section.loss:
        yield INDENT + section.loss
    for note in section.notes:
        yield INDENT + note


def _wrapped(paragraph: str, width: int) -> str:
    """A paragraph wrapped to a width, with every line indented as the first is."""
    indent = INDENT if paragraph.startswith(INDENT) else ""
    return fill(paragraph, width, subsequent_indent=indent)
