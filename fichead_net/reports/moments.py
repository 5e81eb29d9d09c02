"""The night's best moments, worked out from the hands that were checked."""

from collections.abc import Iterator
from typing import NamedTuple

from fichead_net.audit.evening import Evening
from fichead_net.board.board import Board
from fichead_net.rules.cards import TEN, Card, points, rank, show_ranks
from fichead_net.rules.game import OUT_AT
from fichead_net.rules.hand import losers

LEAST_RUN = 3  # hands without a point
LEAST_SET = 3  # cards
LEAST_COMEBACK = 8  # points behind


class Highlight(NamedTuple):
    """Something worth telling. Of two of one kind, that with more `merit` is told."""

    title: str
    text: str
    merit: tuple[int, ...]


def best_moments(night: Evening) -> list[Highlight]:
    """The best of each kind, the best story first."""
    boards = [(game.number, board) for game, board in night.boards if board and not game.faults]
    has_numbers = len(night.account.evenings) == 1 and len(boards) > 1
    found = []
    for kind in (_comebacks, _escapes, _hard_luck, _clean_runs, _big_leads):
        each = [
            one._replace(text=f"{one.text}, in game {number}." if has_numbers else f"{one.text}.")
            for number, board in boards
            for one in kind(board)
        ]
        if each:
            found.append(max(each, key=lambda one: one.merit))
    return found


def _card(card: Card) -> str:
    """
    >>> _card(0), _card(24), _card(51)
    ('a 2', 'an 8', 'an ace')
    """
    name = {11: "jack", 12: "queen", 13: "king", 14: "ace"}.get(rank(card), str(rank(card)))
    return f"an {name}" if name in ("8", "ace") else f"a {name}"


def _comebacks(board: Board) -> Iterator[Highlight]:
    for seat in board.game.winners:
        for result in board.results:
            scores = result.after.scores
            best = min((scores[other] for other in result.after.live), default=scores[seat])
            if (behind := scores[seat] - best) >= LEAST_COMEBACK:
                text = f"{board.names[seat]} came from {behind} points behind to win"
                yield Highlight("The comeback", text, (behind,))


def _escapes(board: Board) -> Iterator[Highlight]:
    for closed in board.closed:
        lost = losers(closed.showdown)
        for play in closed.showdown.plays:
            card = play.cards[0]
            if play not in lost and rank(card) >= TEN:
                is_fatal = closed.layout.game.scores[play.seat] + points(rank(card)) >= OUT_AT
                text = (
                    f"{board.names[play.seat]} got away with {_card(card)}, as "
                    f"{board.names[lost[0].seat]} held {_card(lost[0].cards[0])}"
                )
                yield Highlight("The great escape", text, (is_fatal, rank(card)))


def _hard_luck(board: Board) -> Iterator[Highlight]:
    for closed in board.closed:
        play = losers(closed.showdown)[0]
        if rank(play.cards[0]) < TEN:
            text = f"{board.names[play.seat]} lost a hand with only {_card(play.cards[0])}"
            yield Highlight("Hard luck", text, (-rank(play.cards[0]),))


def _clean_runs(board: Board) -> Iterator[Highlight]:
    for seat, name in enumerate(board.names):
        run = 0
        for result in board.results:
            is_clean = (
                seat in result.hand.order
                and result.after.scores[seat] == result.before.scores[seat]
            )
            run = run + 1 if is_clean else 0
            if run >= LEAST_RUN:
                yield Highlight(
                    "The clean sheet", f"{name} went {run} hands without a point", (run,)
                )


def _big_leads(board: Board) -> Iterator[Highlight]:
    for closed in board.closed:
        for trick in closed.hand.tricks:
            lead = trick.plays[0]
            if len(lead.cards) >= LEAST_SET:
                text = f"{board.names[lead.seat]} led {show_ranks(lead.cards)}"
                yield Highlight("The big lead", text, (len(lead.cards), rank(lead.cards[0])))
