"""What an audit means, for someone who has never heard of a hash."""

from collections import Counter
from collections.abc import Iterable

from fichead_net.audit.verdict import Audit, Verdict
from fichead_net.board.board import Board
from fichead_net.board.findings import Finding
from fichead_net.board.news import Closed
from fichead_net.transcript.entries import DealKind
from fichead_net.ui.narration import Narrator

CHECKED = {
    DealKind.OPEN: "Before the game, every player and the host each locked in a secret share of "
    "every shuffle. For each hand, the audit rebuilt the deck from those shares, played the hand "
    "again with every card face up, and checked each move's signature, the rules and the score.",
    DealKind.BLIND: "Before the game, every player locked in a secret for every shuffle. For each "
    "hand, the audit redid each player's locking and shuffling of the pack, played the hand again "
    "with every card face up, and checked each move's signature, the rules and the score.",
}
PROVES = {
    DealKind.OPEN: "In a fair hand no one chose the cards, not even the host, and no card, move "
    "or score was changed.",
    DealKind.BLIND: "In a fair hand no one chose the cards, no card, move or score was changed, "
    "and no one was shown another's cards, not even the host.",
}
LIMITS = {
    DealKind.OPEN: "A host running altered code could have seen the cards, or faked a timeout.",
    DealKind.BLIND: "The host knows its own bots' cards, and could have faked a timeout.",
}
ALWAYS = (
    "Players could have told each other their cards. And anyone can make up a whole game, so "
    "check that the marks are the ones that were on your screen."
)


def headline(audit: Audit) -> str:
    hands = len(audit.board.closed) if audit.board else 0
    match audit.verdict:
        case Verdict.FAIR:
            count = {
                0: "No hand was finished",
                1: "The one hand was checked",
                2: "Both hands were checked",
            }.get(hands, f"All {hands} hands were checked")
            agree = f" The {audit.copies} copies agree." * (audit.copies > 1)
            return f"{count}, and nothing is wrong.{agree}"
        case Verdict.UNPROVEN if not audit.finished:
            return "Nothing is wrong so far, but the game is unfinished."
        case Verdict.UNPROVEN:
            return "Nothing is wrong, but not every hand can be proved fair."
    return audit.faults[0].text


def result(board: Board) -> str:
    winners = board.game.winners
    return f"{Narrator(board.names, None).says(winners, 'won', 'won')}." if winners else ""


def hand_checks(closed: Closed) -> str:
    hand = closed.layout.hand
    deck = "deck rebuilt" if closed.proven else "deck in doubt"
    return f"{hand.size} cards each; {deck}; {len(closed.moves)} moves legal; score right."


def tally(findings: Iterable[Finding]) -> list[str]:
    """Each finding once, with how often it came up."""
    counts = Counter(finding.text for finding in findings)
    return [text if times == 1 else f"{text} ({times} times)" for text, times in counts.items()]


def meaning(audit: Audit) -> list[tuple[str, str]]:
    deal = audit.opening.deal if audit.opening else DealKind.OPEN
    sections = [
        ("What was checked", CHECKED[deal]),
        ("What it proves", PROVES[deal]),
        ("What it does not", f"{LIMITS[deal]} {ALWAYS}"),
    ]
    if audit.verdict is Verdict.FAILED:
        advice = (
            "Nothing after the failure can be trusted. Keep this file, ask the others for their "
            "copies, and audit them together: that tells a damaged file from a cheat."
        )
        sections.insert(0, ("What to do", advice))
    return sections
