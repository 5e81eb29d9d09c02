"""Rules of thumb on bare ranks: the `normal` bot.

The idea behind them all: a card leaves your hand by choice only when you lead it or cover with
it. So high cards are tools, one low card is the goal, and middling cards are trouble.
"""

from bisect import bisect_left

from msgspec import Struct

from fichead_net.bots.holdings import cheapest_cover
from fichead_net.rules.cards import Ranks


class Habits(Struct, frozen=True):
    """The thresholds of the rules of thumb. scripts/tune.py searches for the best.

    Each is a rank, with the ace as 14 and 15 for "never", or else a number of cards.
    """

    # In the exchange.
    keep_up_to: int = 5  # ranks this low are worth finishing on
    keep_lows: int = 3  # but only this many of them
    keep_spare_up_to: int = 4  # unless they are this low
    keep_from: int = 13  # ranks this high are worth covering with
    keep_pair_from: int = 12  # pairs this high are worth leading
    keep_triple_from: int = 12  # and so are bigger sets this high
    short_hand: int = 3  # with this few cards, there is no time to use high ones
    short_keep_up_to: int = 6  # so this replaces keep_up_to
    short_keep_from: int = 14  # and this replaces keep_from

    # On lead.
    lead_pair_from: int = 6  # a lower pair is too easily covered
    lead_triple_from: int = 5  # the same for bigger sets
    lead_pair_up_to: int = 13  # a higher pair is better split, for two covers
    lead_high_with: int = 3  # with this few cards, lead the highest
    lead_from: int = 7  # otherwise the lowest card that is too high to finish on
    lead_below: int = 13  # if it is no use for covering

    # In following.
    cover_high_with: int = 2  # with this few cards, cover with the highest
    cover_at_least: int = 8  # when others have still to play
    cover_last_at_least: int = 2  # when no one has
    duck_with: int = 8  # with this many cards, a spare low card may go instead of a high one
    duck_spare_up_to: int = 3  # if the next lowest is this low
    duck_to_save: int = 15  # and the cover would cost a rank this high
    spare_pairs_with: int = 12  # with this many cards, cover with a single before breaking a set

    def play(self, holding: Ranks, best: Ranks, last: bool, must_cover: bool) -> Ranks:
        return follow(self, holding, best, last, must_cover) if best else lead(self, holding)

    def discard(self, holding: Ranks, most: int) -> Ranks:
        return discard(self, holding, most)


CROWD = Habits()
HEAD_TO_HEAD = Habits(
    keep_up_to=3,
    keep_lows=6,
    keep_spare_up_to=2,
    keep_from=12,
    keep_pair_from=10,
    keep_triple_from=8,
    short_keep_up_to=4,
    short_keep_from=12,
    lead_pair_from=5,
    lead_triple_from=4,
    lead_pair_up_to=14,
    lead_high_with=4,
    lead_below=14,
    cover_at_least=2,
    duck_with=4,
    duck_to_save=13,
    spare_pairs_with=5,
)


def habits_for(players: int) -> Habits:
    return HEAD_TO_HEAD if players == 2 else CROWD


def discard(habits: Habits, holding: Ranks, most: int) -> Ranks:
    """Throw away the middling cards, up to `most` of them.

    >>> discard(CROWD, (2, 4, 7, 9, 12, 12, 14), most=7)
    (7, 9)
    """
    short = len(holding) <= habits.short_hand
    low = habits.short_keep_up_to if short else habits.keep_up_to
    high = habits.short_keep_from if short else habits.keep_from
    unwanted = []
    for index, rank in enumerate(holding):
        if rank >= high:
            break
        low_enough = low if index < habits.keep_lows else habits.keep_spare_up_to
        if rank <= low_enough:
            continue
        copies = 1 if short else holding.count(rank)  # a short hand has no time to lead a set
        keep_set_from = habits.keep_pair_from if copies == 2 else habits.keep_triple_from
        if copies == 1 or rank < keep_set_from:
            unwanted.append(rank)
    if len(unwanted) > most:
        # The stock is short, so only those furthest from both ends go.
        middle = (low + high) / 2
        unwanted.sort(key=lambda rank: abs(rank - middle))
        unwanted = sorted(unwanted[:most])
    return tuple(unwanted)


def lead(habits: Habits, holding: Ranks) -> Ranks:
    """Lead a set if there is a good one, since few can cover it; else shed a middling card.

    >>> lead(CROWD, (2, 7, 9, 9, 14)), lead(CROWD, (2, 5, 7, 9, 14))
    ((9, 9), (7,))
    """
    spare = holding[1:]  # the lowest card is kept for the last trick
    biggest: Ranks = ()
    end = len(spare)
    # From the top down, a rank at a time, so the highest wins among sets of one size.
    while end > 1:
        rank = spare[end - 1]
        start = bisect_left(spare, rank)
        count = end - start
        if count > 1 and count > len(biggest):
            good_pair = count == 2 and habits.lead_pair_from <= rank <= habits.lead_pair_up_to
            good_triple = count > 2 and rank >= habits.lead_triple_from
            if good_pair or good_triple:
                biggest = spare[start:end]
        end = start
    if biggest:
        return biggest
    if len(holding) > habits.lead_high_with:
        index = bisect_left(spare, habits.lead_from)
        if index < len(spare) and spare[index] < habits.lead_below:
            return (spare[index],)
    return spare[-1:]


def follow(habits: Habits, holding: Ranks, best: Ranks, last: bool, must_cover: bool) -> Ranks:
    """Cover as cheaply as possible without spending the lowest card; else play the lowest.

    >>> follow(CROWD, (2, 6, 9, 14), best=(5,), last=True, must_cover=False)
    (6,)
    >>> follow(CROWD, (2, 6, 9, 14), best=(10, 10), last=True, must_cover=False)
    (2, 6)
    """
    if len(best) > 1:
        return cheapest_cover(holding, best, start=1) or holding[: len(best)]
    held = len(holding)
    if holding[-1] < best[0]:
        return holding[:1]
    if held <= habits.cover_high_with:
        return holding[-1:]
    least = habits.cover_last_at_least if last else habits.cover_at_least
    # The cheapest card that is high enough, passing over the lowest; or failing that the highest.
    index = min(bisect_left(holding, max(best[0], least), 1), held - 1)
    rank = holding[index]
    if held >= habits.duck_with and not must_cover:
        too_dear = rank >= habits.duck_to_save
        has_a_spare_low = holding[1] <= habits.duck_spare_up_to
        if too_dear and has_a_spare_low:
            return holding[:1]
    if held >= habits.spare_pairs_with and holding.count(rank) > 1:
        for higher in holding[index:]:
            if holding.count(higher) == 1:
                return (higher,)
    return (rank,)
