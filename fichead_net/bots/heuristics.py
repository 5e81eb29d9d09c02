"""Rules of thumb on bare ranks: the `normal` bot, and the player inside every playout.

The idea behind them all: a card leaves your hand by choice only when you lead it or cover with
it. So high cards are tools, one low card is the goal, and middling cards are trouble.
"""

from bisect import bisect_left

from msgspec import Struct

from fichead_net.rules.cards import Ranks


class Habits(Struct, frozen=True):
    """The thresholds of the rules of thumb. scripts/tune.py searches for the best."""

    keep_up_to: int = 5  # in the exchange, ranks this low are worth finishing on
    keep_lows: int = 3  # but only this many of them
    keep_spare_up_to: int = 4  # unless they are this low
    keep_from: int = 13  # ranks this high are worth covering with
    keep_pair_from: int = 12
    keep_triple_from: int = 12
    short_hand: int = 3  # with this few cards, there is no time to use high ones
    short_keep_up_to: int = 6
    short_keep_from: int = 14
    lead_pair_from: int = 6
    lead_triple_from: int = 5
    lead_pair_up_to: int = 13
    lead_high_with: int = 3  # with this few cards, lead the highest
    lead_from: int = 7  # otherwise the lowest card that is too high to finish on
    lead_below: int = 13  # if it is no use for covering
    cover_high_with: int = 2  # with this few cards, cover with the highest
    cover_at_least: int = 8  # when others have still to play
    cover_last_at_least: int = 2
    duck_with: int = 8  # with this many cards, a spare low card may go instead of a high one
    duck_spare_up_to: int = 3
    duck_to_save: int = 15
    spare_pairs_with: int = 12  # with this many cards, cover with a single before breaking a set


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
    short = len(holding) <= habits.short_hand
    low = habits.short_keep_up_to if short else habits.keep_up_to
    high = habits.short_keep_from if short else habits.keep_from
    unwanted = []
    for place, rank in enumerate(holding):
        if rank >= high:
            break
        if rank <= (low if place < habits.keep_lows else habits.keep_spare_up_to):
            continue
        same = 1 if short else holding.count(rank)
        if same == 1 or rank < (habits.keep_pair_from if same == 2 else habits.keep_triple_from):
            unwanted.append(rank)
    if len(unwanted) > most:
        middle = (low + high) / 2
        unwanted = sorted(sorted(unwanted, key=lambda rank: abs(rank - middle))[:most])
    return tuple(unwanted)


def lead(habits: Habits, holding: Ranks) -> Ranks:
    """Lead a set if there is a good one, since few can cover it; else shed a middling card."""
    spare = holding[1:]
    best: Ranks = ()
    end = len(spare)
    while end > 1:
        rank = spare[end - 1]
        start = bisect_left(spare, rank)
        count = end - start
        if count > len(best) and (
            rank >= habits.lead_triple_from
            if count > 2
            else count == 2 and habits.lead_pair_from <= rank <= habits.lead_pair_up_to
        ):
            best = spare[start:end]
        end = start
    if best:
        return best
    if len(holding) > habits.lead_high_with:
        place = bisect_left(spare, habits.lead_from)
        if place < len(spare) and spare[place] < habits.lead_below:
            return (spare[place],)
    return spare[-1:]


def follow(habits: Habits, holding: Ranks, best: Ranks, last: bool, must_cover: bool) -> Ranks:
    """Cover as cheaply as possible without spending the lowest card; else play the lowest."""
    if len(best) > 1:
        return _cheapest_cover(holding, best) or holding[: len(best)]
    held = len(holding)
    if holding[-1] < best[0]:
        return holding[:1]
    if held <= habits.cover_high_with:
        return holding[-1:]
    least = habits.cover_last_at_least if last else habits.cover_at_least
    place = min(bisect_left(holding, max(best[0], least), 1), held - 1)
    rank = holding[place]
    if (
        held >= habits.duck_with
        and rank >= habits.duck_to_save
        and holding[1] <= habits.duck_spare_up_to
        and not must_cover
    ):
        return holding[:1]
    if held >= habits.spare_pairs_with and holding.count(rank) > 1:
        return next(((one,) for one in holding[place:] if holding.count(one) == 1), (rank,))
    return (rank,)


def _cheapest_cover(holding: Ranks, best: Ranks) -> Ranks:
    play, place = [], 1
    for rank in best:
        place = bisect_left(holding, rank, place)
        if place == len(holding):
            return ()
        play.append(holding[place])
        place += 1
    return tuple(play)
