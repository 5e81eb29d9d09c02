"""What each player did in a game that is worth an award. Each is a fact of the hands played.

To add an award, write a function that finds it, and list that in AWARDS.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct

from fichead_net.board.board import Board
from fichead_net.rules.cards import TEN, Card, rank, show_ranks
from fichead_net.rules.hand import losers

LEAST_RUN = 3  # hands without a point
LEAST_SET = 3  # cards
LEAST_COMEBACK = 8  # points behind
LEAST_TRICKS = 2
LEAST_SWAP = 3  # cards
HIGHEST_SAFE = 4  # a rank


class Deed(NamedTuple):
    """Something that one seat did. Of two of one kind, that with more `merit` is told."""

    seat: int
    text: str  # to follow their name
    merit: int


class Feat(Struct, frozen=True, array_like=True):
    """A seat's best deed of one kind, in one game."""

    title: str
    deed: Deed


def feats_in(board: Board) -> tuple[Feat, ...]:
    feats = []
    for title, find in AWARDS.items():
        best = {deed.seat: deed for deed in sorted(find(board), key=lambda deed: deed.merit)}
        feats += [Feat(title, deed) for deed in best.values() if deed.seat not in board.bots]
    return tuple(feats)


def _card(card: Card) -> str:
    """
    >>> _card(0), _card(24), _card(51)
    ('a 2', 'an 8', 'an ace')
    """
    name = {11: "jack", 12: "queen", 13: "king", 14: "ace"}.get(rank(card), str(rank(card)))
    return f"an {name}" if name in ("8", "ace") else f"a {name}"


def _comebacks(board: Board) -> Iterator[Deed]:
    for result in board.results:
        scores = {seat: result.after.scores[seat] for seat in result.after.live}
        for seat in scores.keys() & board.game.winners:
            if (behind := scores[seat] - min(scores.values())) >= LEAST_COMEBACK:
                yield Deed(seat, f"came from {behind} points behind to win", behind)


def _escapes(board: Board) -> Iterator[Deed]:
    for closed in board.closed:
        lost = losers(closed.showdown)
        for play in closed.showdown.plays:
            card = play.cards[0]
            if play not in lost and rank(card) >= TEN:
                text = f"got away with {_card(card)}, as someone held {_card(lost[0].cards[0])}"
                yield Deed(play.seat, text, rank(card))


def _hard_luck(board: Board) -> Iterator[Deed]:
    for closed in board.closed:
        for play in losers(closed.showdown):
            card = play.cards[0]
            if rank(card) < TEN:
                yield Deed(play.seat, f"lost a hand with only {_card(card)}", -rank(card))


def _big_leads(board: Board) -> Iterator[Deed]:
    for closed in board.closed:
        for trick in closed.hand.tricks:
            lead = trick.plays[0]
            if len(lead.cards) >= LEAST_SET:
                yield Deed(lead.seat, f"led {show_ranks(lead.cards)}", len(lead.cards))


def _clean_runs(board: Board) -> Iterator[Deed]:
    runs: Counter[int] = Counter()
    for result in board.results:
        for seat in result.hand.order:
            has_scored = result.after.scores[seat] != result.before.scores[seat]
            runs[seat] = 0 if has_scored else runs[seat] + 1
            if runs[seat] >= LEAST_RUN:
                yield Deed(seat, f"went {runs[seat]} hands without a point", runs[seat])


def _hot_potatoes(board: Board) -> Iterator[Deed]:
    for closed in board.closed:
        for play in losers(closed.showdown):
            card = play.cards[0]
            if rank(card) >= TEN:
                yield Deed(play.seat, f"was left holding {_card(card)}", rank(card))


def _tricks_taken(board: Board) -> Iterator[Deed]:
    for closed in board.closed:
        takers = [trick.best.seat for trick in closed.hand.tricks]
        for seat in closed.hand.order:
            if (taken := takers.count(seat)) >= LEAST_TRICKS:
                yield Deed(seat, f"took {taken} tricks in one hand", taken)


def _big_swaps(board: Board) -> Iterator[Deed]:
    for closed in board.closed:
        for swap in closed.hand.exchanges:
            if swap.count >= LEAST_SWAP:
                yield Deed(swap.seat, f"swapped {swap.count} cards at once", swap.count)


def _low_endings(board: Board) -> Iterator[Deed]:
    for closed in board.closed:
        lost = losers(closed.showdown)
        for play in closed.showdown.plays:
            card = play.cards[0]
            if play not in lost and rank(card) <= HIGHEST_SAFE:
                yield Deed(play.seat, f"kept {_card(card)} for the last trick", -rank(card))


# The rarest come first, which leaves the common ones for whoever has nothing yet.
AWARDS: dict[str, Callable[[Board], Iterator[Deed]]] = {
    "The comeback": _comebacks,
    "The great escape": _escapes,
    "Hard luck": _hard_luck,
    "The big lead": _big_leads,
    "The clean sheet": _clean_runs,
    "The hot potato": _hot_potatoes,
    "The trick taker": _tricks_taken,
    "The fresh start": _big_swaps,
    "Safe hands": _low_endings,
}
