"""What an audit means, for someone who has never heard of a hash."""

from collections.abc import Iterator, Sequence

from fichead_net.audit.verdict import Audit, Verdict
from fichead_net.board.board import Board
from fichead_net.board.findings import Code, Finding, Unsigned
from fichead_net.board.news import Closed
from fichead_net.text import as_text, listing, ordinal, with_seats
from fichead_net.transcript.entries import DealKind, Opening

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
    DealKind.BLIND: "In a fair hand no one chose the cards, and no card, move or score was "
    "changed. No one, not even the host, was shown the cards of a player who used their own "
    "computer.",
}
LIMITS = {
    DealKind.OPEN: "In an open deal the host's computer knows everyone's cards.",
    DealKind.BLIND: "The host's computer knows the cards of the seats that it runs, such as its "
    "bots'. And the other cards stay secret only if everyone's copies agree.",
}
ALWAYS = (
    "Players could have told each other their cards. And anyone can make up a whole game, so "
    "someone else's file does not prove who won: check its fingerprint against your own copy's."
)
NO_SUSPICION = (
    "That is ordinary, and no sign of cheating. A file just cannot show that someone was really "
    "away, so if it matters, ask them."
)
WHY_ABSENT = {
    Code.MISSING_LINK: "A hand is proved by every player's share of its shuffle. When someone's "
    "wifi drops or they leave early, the game goes on without theirs.",
    Code.HELD: "When a player is away at the deal, the table plays their seat for that hand, and "
    "so knows its cards.",
    Code.FOLD: "A blind hand cannot be finished, or checked, without every player. When one is "
    "away for long, they fold it.",
    Code.FORFEIT: "A blind hand needs every player's keys. When someone's wifi drops or they leave "
    "early, they forfeit, and the others play that hand with a new deck.",
}
WHY_INCOMPLETE = {
    Code.CHALLENGE: "A player's computer found a card that made no sense, and asked for the hand "
    "to be checked. That check was never made, so the file cannot show who was right.",
    Code.CALLED_OFF: "The game was called off, so it has no winner, and any hand that was in play "
    "was never checked.",
    Code.CUT_SHORT: "The end of this file is lost, which is no one's doing. Another player's copy "
    "may be whole.",
    Code.UNFINISHED: "The game was stopped or is still going on, or this player left before its "
    "end. Another player's copy may go further.",
}
WHY_NOT_FAIR = "A game is called fair only if the table never had to act for anyone."
AFTER_DAMAGE = (
    "Mail, sync tools, editors and failing disks can all do this. Nothing past the damage can be "
    "checked, but every player has a copy of the game: ask for another, and audit it alone."
)
AFTER_CHEATING = (
    "Nothing after the failure can be trusted. Keep this file, ask the others for their copies, "
    "and audit them together."
)


def hosts_word(board: Board) -> str:
    """What the table did for players who did not sign it. Empty if there was nothing.

    It leads the reports, and is meant for the end of a live game too.
    """
    seats = dict.fromkeys(step.seat for step in board.on_trust)
    deeds = [
        f"The table acted for {board.names[seat]}: it {_deeds(board, seat)}." for seat in seats
    ]
    calm = "That is usually just the wifi, but only the host's word says that they were away."
    return " ".join([*deeds, calm]) if deeds else ""


def _deeds(board: Board, seat: int) -> str:
    hands: dict[Unsigned, list[int]] = {}
    for step in board.on_trust:
        if step.seat == seat:
            hands.setdefault(step.what, []).append(step.hand)
    return listing(_deed(what, numbers) for what, numbers in hands.items())


def _deed(what: Unsigned, hands: list[int]) -> str:
    match what:
        case Unsigned.STAND_IN:
            return "made 1 move" if len(hands) == 1 else f"made {len(hands)} moves"
        case Unsigned.HELD:
            return f"held their seat in {_hands(hands)}"
        case Unsigned.FOLD:
            return f"folded {_hands(hands)}"
        case Unsigned.DROP:
            return f"dropped them in {_hands(hands)}"
        case Unsigned.FORFEIT:
            return f"had them forfeit in {_hands(hands)}"


def _hands(numbers: Sequence[int]) -> str:
    return f"{'hand' if len(numbers) == 1 else 'hands'} {listing(map(str, numbers))}"


def _hosts_guests(audit: Audit) -> str:
    """The names of those who played through the host's computer. Empty if no one did."""
    history = audit.history
    seats = history.charter.hosts_guests if history else []
    return listing(history.board.names[seat] for seat in seats) if history and seats else ""


def headline(audit: Audit) -> str:
    """What follows the verdict at the top of a report."""
    match audit.verdict:
        case Verdict.FAIR:
            sentences = _fair(audit)
        case Verdict.UNPROVEN:
            sentences = _unproven(audit)
        case Verdict.FAILED:
            sentences = _failed(audit)
    said = [sentence for sentence in sentences if sentence]
    if not audit.faults and (guests := _hosts_guests(audit)):
        said.append(f"{guests} played on the host's computer, so for them it is the host's word.")
    return " ".join(said)


def _fair(audit: Audit) -> Iterator[str]:
    assert audit.board  # a fair game is a finished one
    yield f"{_hands_checked(len(audit.board.closed))}, and nothing is wrong."
    if audit.copies > 1:
        yield f"The {audit.copies} copies agree."


def _unproven(audit: Audit) -> Iterator[str]:
    if audit.board:
        yield hosts_word(audit.board)
    if audit.cut_short:
        yield "The file was cut short."
    elif not audit.finished:
        yield "The game was called off." if audit.has_last_record else "The game is unfinished."
    doubtful = list(dict.fromkeys(one.hand for one in audit.findings if one.doubt and one.hand))
    if doubtful:
        yield f"{_hands(doubtful).capitalize()} cannot be proved fair."
    proven = [one.number for one in audit.board.closed if one.proven] if audit.board else []
    yield "No check failed."
    if proven:
        yield f"The deal was fair in {_hands(proven) if doubtful else 'every finished hand'}."


def _failed(audit: Audit) -> Iterator[str]:
    fault = audit.faults[0]
    if not fault.accuses:
        subject = "The file" if audit.copies == 1 else "One of the copies"
        yield f"{subject} is not as it was saved, which is evidence against no one."
    yield fault.in_full
    if audit.board:
        yield hosts_word(audit.board)


def last_line(audit: Audit) -> str:
    """The verdict again, for the foot of a terminal whose top may have scrolled away."""
    verdict = f"Verdict: {audit.verdict}."
    if audit.faults and not audit.faults[0].accuses:
        return f"{verdict} That is damage to a file, and accuses no one."
    if audit.on_trust:
        return f"{verdict} Some steps rest on the host's word, as the first lines say."
    return verdict


def note(finding: Finding, names: Sequence[str]) -> str:
    """A finding for people. Its own text is for programs too, and is blunter."""
    if finding.code is Code.MISSING_LINK and finding.seat is not None:
        name = names[finding.seat]
        return f"Dealt without {name}'s share of the shuffle, as happens when a player is away."
    if finding.code is Code.FOLD and finding.seat is not None:
        return f"Only the host's word says that {names[finding.seat]} was away."
    if finding.code is Code.HELD and finding.seat is not None:
        name = names[finding.seat]
        return (
            f"The table plays {name}'s seat in this hand, so the host's computer knows its cards."
        )
    return finding.in_full


def players(audit: Audit) -> str:
    """The players' names, with their seats if one of them is accused."""
    history = audit.history
    if history is None:
        return ""
    if any(fault.seat is not None for fault in audit.faults):
        return listing(with_seats([as_text(commit.name) for commit in history.charter.commits]))
    return listing(history.board.names)


def _hands_checked(hands: int) -> str:
    match hands:
        case 0:
            return "No hand was finished"
        case 1:
            return "The one hand was checked"
        case 2:
            return "Both hands were checked"
        case _:
            return f"All {hands} hands were checked"


def result(board: Board) -> str:
    """Who won, as a sentence. Empty until someone has."""
    winners = [board.names[seat] for seat in board.game.winners]
    return f"{listing(winners)} won." if winners else ""


def places(board: Board) -> str:
    """Those who have a place, in order."""
    placed = board.places()
    seats = board.standings()
    return ", ".join(f"{ordinal(at)} {board.names[seat]}" for seat in seats if (at := placed[seat]))


def terms(opening: Opening) -> str:
    return ", ".join([f"{opening.deal} deal", *opening.rules])


def hand_checks(closed: Closed) -> str:
    hand = closed.layout.hand
    return f"{hand.size} cards each; deck rebuilt; {len(closed.moves)} moves legal; score right."


def meaning(audit: Audit) -> list[tuple[str, str]]:
    """The closing paragraphs of a report, each with its heading."""
    deal = audit.opening.deal if audit.opening else DealKind.OPEN
    limits = LIMITS[deal]
    if guests := _hosts_guests(audit):
        limits += f" It ran the game for {guests}, so it knew their cards and signed their moves."
    elif audit.opening and audit.opening.format == 1:
        limits += " A file of this age does not say whether anyone played on it by SSH."
    sections = [
        ("What was checked", CHECKED[deal]),
        ("What it proves", PROVES[deal]),
        ("What it does not", f"{limits} {ALWAYS}"),
    ]
    if audit.faults:
        advice = AFTER_CHEATING if audit.faults[0].accuses else AFTER_DAMAGE
        return [("What to do", advice), *sections]
    codes = {finding.code for finding in audit.findings}
    if Code.CUT_SHORT in codes:
        codes.discard(Code.UNFINISHED)  # one is the cause of the other
    reasons = [WHY_NOT_FAIR] if audit.on_trust else []
    reasons += [reason for code, reason in WHY_ABSENT.items() if code in codes]
    if audit.on_trust or Code.MISSING_LINK in codes:
        reasons.append(NO_SUSPICION)
    reasons += [reason for code, reason in WHY_INCOMPLETE.items() if code in codes]
    return [("Why it is unproven", " ".join(reasons)), *sections] if reasons else sections
