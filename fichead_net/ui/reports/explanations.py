"""What an audit means, for someone who has never heard of a hash."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fichead_net.audit.verdict import Audit, Verdict
from fichead_net.board.board import Board, Stage
from fichead_net.board.findings import Code, Finding, Unsigned
from fichead_net.board.news import Closed
from fichead_net.text import as_text, listing, with_seats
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
    DealKind.BLIND: "In a fair hand no one chose the cards, no card, move or score was changed, "
    "and no one was shown another's cards, not even the host.",
}
LIMITS = {
    DealKind.OPEN: "A host running altered code could have seen the cards, or moved for a player "
    "who was there.",
    DealKind.BLIND: "The host knows its own bots' cards. It could have made a player forfeit who "
    "was there, to be rid of a bad hand. And cards stay secret only if everyone's copies agree.",
}
ALWAYS = (
    "Players could have told each other their cards. And anyone can make up a whole game, so "
    "someone else's file does not prove who won: check its fingerprint against your own copy's."
)
NO_SUSPICION = (
    "That is ordinary, and no sign of cheating. A file just cannot show that someone was really "
    "away, so if it matters, ask them."
)
WHY_UNPROVEN = {
    Code.MISSING_LINK: "A hand is proved by every player's share of its shuffle. When someone's "
    f"wifi drops or they leave early, the game goes on without theirs. {NO_SUSPICION}",
    Code.FORFEIT: "A blind hand needs every player's keys. When someone's wifi drops or they leave "
    f"early, they forfeit, and the others play that hand with a new deck. {NO_SUSPICION}",
    Code.CHALLENGE: "A player's computer found a card that made no sense, and asked for the hand "
    "to be checked. That check was never made, so the file cannot show who was right.",
    Code.CUT_SHORT: "The end of this file is lost, which is no one's doing. Another player's copy "
    "may be whole.",
    Code.UNFINISHED: "The game was stopped or is still going on, or this player left before its "
    "end. Another player's copy may go further.",
}
AFTER_DAMAGE = (
    "Mail, sync tools, editors and failing disks can all do this. Nothing past the damage can be "
    "checked, but every player has a copy of the game: ask for another, and audit it alone."
)
AFTER_CHEATING = (
    "Nothing after the failure can be trusted. Keep this file, ask the others for their copies, "
    "and audit them together."
)


def hosts_word(board: Board) -> str:
    """What rests on the host's word, in two sentences. Empty if each player signed every step.

    It leads the reports, and is meant for the end of a live game too.
    """
    all_proved = board.stage is Stage.OVER and not any(one.doubt for one in board.findings)
    return _unsigned(board, "The deals were fair, but the" if all_proved else "The")


def _unsigned(board: Board, opening_words: str = "The") -> str:
    if not board.on_trust:
        return ""
    moves = Counter(step.seat for step in board.on_trust if step.what is Unsigned.STAND_IN)
    deeds = []
    if moves:
        made = [f"{_moves(count)} for {board.names[seat]}" for seat, count in moves.items()]
        deeds.append(f"made {listing(made)}")
    for step in board.on_trust:
        if step.what is Unsigned.DROP:
            deeds.append(f"dropped {board.names[step.seat]} in hand {step.hand}")
        elif step.what is Unsigned.FORFEIT:
            deeds.append(f"had {board.names[step.seat]} forfeit in hand {step.hand}")
    seats = dict.fromkeys(step.seat for step in board.on_trust)
    who = listing(board.names[seat] for seat in seats)
    return (
        f"{opening_words} host's table {listing(deeds)}. {who} did not sign that: "
        "only the host's word says that they were away or out of time."
    )


def _moves(count: int) -> str:
    return "1 move" if count == 1 else f"{count} moves"


def headline(audit: Audit) -> str:
    """What follows the verdict at the top of a report."""
    match audit.verdict:
        case Verdict.FAIR:
            sentences = _fair(audit)
        case Verdict.UNPROVEN:
            sentences = _unproven(audit)
        case Verdict.FAILED:
            sentences = _failed(audit)
    return " ".join(sentence for sentence in sentences if sentence)


def _fair(audit: Audit) -> Iterator[str]:
    assert audit.board  # a fair game is a finished one
    checked = _hands_checked(len(audit.board.closed))
    if audit.on_trust:
        yield hosts_word(audit.board)
        yield f"{checked}."
    else:
        yield f"{checked}, and nothing is wrong."
    if audit.copies > 1:
        yield f"The {audit.copies} copies agree."


def _unproven(audit: Audit) -> Iterator[str]:
    yield "No check failed."
    if audit.board:
        yield _unsigned(audit.board)
    hands = dict.fromkeys(str(one.hand) for one in audit.findings if one.doubt and one.hand)
    if hands:
        yield f"{'Hand' if len(hands) == 1 else 'Hands'} {listing(hands)} cannot be proved fair."
    if audit.cut_short:
        yield "The file was cut short."
    elif not audit.finished:
        yield "The game is unfinished."


def _failed(audit: Audit) -> Iterator[str]:
    fault = audit.faults[0]
    if not fault.accuses:
        subject = "The file" if audit.copies == 1 else "One of the copies"
        yield f"{subject} is not as it was saved, which is evidence against no one."
    yield fault.in_full
    if audit.board:
        yield _unsigned(audit.board)


def last_line(audit: Audit) -> str:
    """For the foot of a terminal, whose top may have scrolled away."""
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
    return finding.in_full


def players(audit: Audit) -> str:
    """With their seats, if one of them is accused."""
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
    """Empty until someone has won."""
    winners = [board.names[seat] for seat in board.game.winners]
    return f"{listing(winners)} won." if winners else ""


def terms(opening: Opening) -> str:
    return ", ".join([f"{opening.deal} deal", *opening.rules])


def hand_checks(closed: Closed) -> str:
    hand = closed.layout.hand
    return f"{hand.size} cards each; deck rebuilt; {len(closed.moves)} moves legal; score right."


def meaning(audit: Audit) -> list[tuple[str, str]]:
    """The closing paragraphs of a report, each with its heading."""
    deal = audit.opening.deal if audit.opening else DealKind.OPEN
    sections = [
        ("What was checked", CHECKED[deal]),
        ("What it proves", PROVES[deal]),
        ("What it does not", f"{LIMITS[deal]} {ALWAYS}"),
    ]
    if audit.faults:
        advice = AFTER_CHEATING if audit.faults[0].accuses else AFTER_DAMAGE
        return [("What to do", advice), *sections]
    codes = {finding.code for finding in audit.findings}
    if Code.CUT_SHORT in codes:
        codes.discard(Code.UNFINISHED)  # one is the cause of the other
    if reasons := [reason for code, reason in WHY_UNPROVEN.items() if code in codes]:
        return [("Why it is unproven", " ".join(reasons)), *sections]
    return sections
