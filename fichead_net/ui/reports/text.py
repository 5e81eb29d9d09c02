"""The audit as text."""

from collections.abc import Iterator
from textwrap import fill

from fichead_net.audit.verdict import Audit
from fichead_net.board.history import History
from fichead_net.rules.cards import show
from fichead_net.text import listing
from fichead_net.ui.reports import explanations
from fichead_net.ui.reports.outline import Section, outline

INDENT = "    "


def report(audit: Audit, width: int = 79) -> str:
    return "\n".join(_wrapped(line, width) for line in _paragraphs(audit))


def _paragraphs(audit: Audit) -> Iterator[str]:
    yield f"{audit.verdict.upper()}. {explanations.headline(audit)}"
    yield ""
    if audit.history:
        yield from _game(audit.history)
        yield ""
    for section in outline(audit):
        yield from _section(section)
    for heading, text in explanations.meaning(audit):
        yield ""
        yield heading
        yield INDENT + text


def _game(history: History) -> Iterator[str]:
    board = history.board
    yield f"Players: {listing(board.names)}. {explanations.result(board)}"
    yield f"Terms: {explanations.terms(history.opening)}"
    yield f"Table mark:   {show(history.charter.mark)}"
    if history.closing_mark:
        yield f"Closing mark: {show(history.closing_mark)}"


def _section(section: Section) -> Iterator[str]:
    if closed := section.closed:
        state = explanations.hand_verdict(closed)
        yield f"Hand {closed.number}, {state}: {explanations.hand_checks(closed)}"
        yield INDENT + section.loss
    elif section.number:
        yield f"Hand {section.number}, not checked to its end:"
    else:
        yield "Also:"
    for note in section.notes:
        yield INDENT + note


def _wrapped(paragraph: str, width: int) -> str:
    """Every line is indented as the first is."""
    indent = INDENT if paragraph.startswith(INDENT) else ""
    return fill(paragraph, width, subsequent_indent=indent)
