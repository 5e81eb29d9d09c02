"""The audit as text."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from fichead_net.audit.account import account_of
from fichead_net.audit.evening import Evening
from fichead_net.audit.result import result_of
from fichead_net.audit.verdict import Audit
from fichead_net.board.history import History
from fichead_net.reports import account as words
from fichead_net.reports import evening, explanations
from fichead_net.reports.outline import Section, outline
from fichead_net.rules.cards import show
from fichead_net.text import capitalised

INDENT = "    "


def report(audit: Audit, width: int = 79, *, mine: int | None = None) -> str:
    """One game in full. `mine` is the reader's seat, if they had one."""
    return "\n".join(_wrapped(line, width) for line in _paragraphs(audit, mine))


def of_evening(night: Evening, unreadable: Sequence[str] = (), width: int = 79) -> str:
    """One verdict on several games, a line for each, and the standings."""
    account = night.account
    lines = [words.verdict(account), ""]
    for game, board in night.boards:
        lines.append(f"{capitalised(words.label(account, game))}: {evening.line_for(game, board)}")
    lines += [f"Not checked: {problem}" for problem in unreadable]
    if account.standings:
        lines += ["", f"{words.standings_title(account)}, with a star for each player placed below"]
        lines += [INDENT + words.standing_in_full(one) for one in account.standings]
        lines += words.former_names(account)
    return "\n".join(_wrapped(line, width) for line in lines)


def _paragraphs(audit: Audit, mine: int | None) -> Iterator[str]:
    yield words.verdict(account_of([result_of(audit, mine)]))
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
