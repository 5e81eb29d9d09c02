"""Why one move beats another, as facts about the position.

The search finds the better move, but has no reasons, only odds. So a reason is something that a
player could check: a merit that the better move has and the other lacks. Every merit is certain
from what the seat can see. Where the moves differ in none, there is no reason to give.
"""

from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from fichead_net.rules.cards import JACK, QUEEN, Cards, Ranks, points, ranks, without
from fichead_net.rules.game import OUT_AT
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import covers

LOW = range(2, 6)  # good to finish on
MIDDLING = range(6, JACK + 1)
HIGH = range(QUEEN, 15)  # good to cover with
MOST_REASONS = 2


class Merit(Enum):
    """What a move can have going for it, the most telling first."""

    ENDS_LOWEST = auto()  # it leaves one card, and no other play leaves a lower
    KEEPS_LOWEST = auto()
    SHEDS_FATAL = auto()  # the highest card, with which a loss would put the seat out
    LEADS_SET = auto()
    TAKES_TRICK = auto()  # as the last to play, with a lead still to come
    UNCOVERABLE = auto()  # by any card that the seat has not seen, with a lead still to come
    KEEPS_HIGH = auto()
    SHEDS_HIGHEST = auto()
    KEEPS_SET = auto()
    KEEPS_LOW = auto()
    SHEDS_MIDDLING = auto()
    LEADS_HIGH = auto()
    SHEDS_SPARE = auto()  # a high card, where one as high stays
    EMPTIES_STOCK = auto()  # while someone has yet to exchange


class Reason(Struct, frozen=True):
    """A merit, and the cards that it is about."""

    merit: Merit
    ranks: Ranks = ()


# One reason can name several ranks for these. For the rest, the ranks belong together.
_ADD_UP = (Merit.KEEPS_HIGH, Merit.KEEPS_LOW, Merit.SHEDS_MIDDLING)


def reasons(situation: Situation, move: Cards, other: Cards) -> list[Reason]:
    """What sets `move` apart from another.

    >>> from fichead_net.rules.cards import from_codes
    >>> from fichead_net.rules.game import Game
    >>> game = Game.start(players=2, dealer=1)
    >>> mine = Situation(game, game.deal(), 0, from_codes("2C 4D 8H 8S 9C KD AH"))
    >>> (reason,) = reasons(mine, from_codes("8H 8S 9C"), from_codes("2C 8H 8S 9C"))
    >>> reason.merit.name, reason.ranks
    ('KEEPS_LOWEST', (2,))
    """
    theirs = merits(situation, other)
    mine_alone = [reason for reason in merits(situation, move) if reason not in theirs]
    return _one_for_each_merit(mine_alone)[:MOST_REASONS]


def merits(situation: Situation, move: Cards) -> list[Reason]:
    """All that can be said for a legal move."""
    kept = ranks(without(situation.holding, move))
    if situation.exchanging:
        return [*_of_keeping(situation, kept), *_of_discarding(situation, move)]
    if len(kept) == 1:  # the hand is as good as over, and nothing matters but that card
        return list(_of_ending(situation, kept))
    return [
        *_of_keeping(situation, kept),
        *_of_shedding(situation, move, kept),
        *_of_the_trick(situation, move),
    ]


def _one_for_each_merit(found: list[Reason]) -> list[Reason]:
    merged = []
    for merit in Merit:
        alike = [reason for reason in found if reason.merit is merit]
        if alike and merit in _ADD_UP:
            merged.append(Reason(merit, tuple(rank for one in alike for rank in one.ranks)))
        elif alike:
            merged.append(alike[0])
    return merged


def _by_rank(cards: Ranks) -> list[Ranks]:
    """
    >>> _by_rank((2, 8, 8))
    [(2,), (8, 8)]
    """
    return [(rank,) * cards.count(rank) for rank in sorted(set(cards))]


def _of_ending(situation: Situation, kept: Ranks) -> Iterator[Reason]:
    endings = [ranks(without(situation.holding, play)) for play in situation.legal_plays()]
    if kept == min(endings):
        yield Reason(Merit.ENDS_LOWEST, kept)


def _of_keeping(situation: Situation, kept: Ranks) -> Iterator[Reason]:
    held = ranks(situation.holding)
    lowest = held[0]
    # Before the draw, a middling card is nothing to keep, even if it is the lowest so far.
    if lowest in kept and (lowest in LOW or not situation.exchanging):
        yield Reason(Merit.KEEPS_LOWEST, (lowest,))
    cards_to_come = len(held) if situation.exchanging else len(kept)
    for alike in _by_rank(held):
        rank = alike[0]
        if kept.count(rank) < len(alike):
            continue
        if rank in HIGH and rank != lowest:
            yield Reason(Merit.KEEPS_HIGH, alike)
        elif 1 < len(alike) < cards_to_come:  # a lead must leave a card for the last trick
            yield Reason(Merit.KEEPS_SET, alike)
        elif rank in LOW and alike != (lowest,):
            yield Reason(Merit.KEEPS_LOW, alike)


def _of_discarding(situation: Situation, move: Cards) -> Iterator[Reason]:
    yield from _middling(situation, move)
    hand = situation.hand
    if len(move) == hand.stock and situation.seat != hand.order[-1]:
        yield Reason(Merit.EMPTIES_STOCK)


def _of_shedding(situation: Situation, move: Cards, kept: Ranks) -> Iterator[Reason]:
    highest = ranks(move)[-1]
    if highest <= kept[-1]:
        yield from _middling(situation, move)
        if highest in HIGH:
            yield Reason(Merit.SHEDS_SPARE, (highest,))
        return
    score = situation.game.scores[situation.seat]
    is_fatal = score + points(highest) >= OUT_AT > score + points(kept[-1])
    shed = (highest,) * ranks(move).count(highest)
    yield Reason(Merit.SHEDS_FATAL if is_fatal else Merit.SHEDS_HIGHEST, shed)


def _middling(situation: Situation, move: Cards) -> Iterator[Reason]:
    for alike in _by_rank(ranks(move)):
        if alike[0] in MIDDLING and alike[0] not in ranks(without(situation.holding, move)):
            yield Reason(Merit.SHEDS_MIDDLING, alike)


def _of_the_trick(situation: Situation, move: Cards) -> Iterator[Reason]:
    hand = situation.hand
    if hand.trick is None:
        if len(move) > 1:
            yield Reason(Merit.LEADS_SET, ranks(move))
        elif ranks(move)[0] in HIGH:
            yield Reason(Merit.LEADS_HIGH, ranks(move))
    elif not covers(move, hand.to_beat):
        return
    elif len(hand.trick.plays) == len(hand.order) - 1:
        yield Reason(Merit.TAKES_TRICK)
        return
    # If any of the unseen cards can cover, the highest can.
    if not covers(_unseen(situation)[-len(move) :], move):
        yield Reason(Merit.UNCOVERABLE)


def _unseen(situation: Situation) -> Cards:
    """The ranks that I have not seen, sorted: in rivals' hands, their discards or the stock."""
    played = [card for play in situation.hand.plays for card in play.cards]
    return without(situation.game.pack, (*situation.holding, *situation.discarded, *played))
