"""What may be played to a trick, and why not. Holdings and plays are sorted.

`is_legal` is the only judge. Listing the plays and refusing one both ask it, so they cannot
disagree. The rest of this file only finds words for a refusal.
"""

from itertools import combinations

from fichead_net.rules.cards import (
    Cards,
    Ranks,
    count_cards,
    rank,
    rank_name,
    ranks,
    show,
    show_ranks,
    without,
)
from fichead_net.rules.house import HouseRule, HouseRules

LEAD_SIZES = range(1, 5)  # a lead is of one rank, and there are four of each


class IllegalMoveError(Exception):
    """A move that the rules refuse. The message tells the player why, and what would do."""


def covers(play: Cards, best: Cards) -> bool:
    """Whether `play` equals or beats `best`, card by card.

    >>> from fichead_net.rules.cards import from_codes
    >>> covers(from_codes("8H 9C"), best=from_codes("8C 8D"))
    True
    >>> covers(from_codes("5H AC"), best=from_codes("8C 8D"))
    False
    """
    for mine, theirs in zip(play, best, strict=True):  # noqa: SIM110, as `all` is far slower
        if rank(mine) < rank(theirs):
            return False
    return True


def is_legal(play: Cards, holding: Cards, best: Cards, rules: HouseRules) -> bool:
    """Whether a play is legal. `play` is part of `holding`, and `best` is empty on lead."""
    if not best:
        return is_lead(play, len(holding))
    count = len(best)
    if len(play) != count:
        return False
    if covers(play, best):
        return True
    # If any of the cards can cover, the highest can.
    if HouseRule.MUST_COVER in rules and covers(holding[-count:], best):
        return False
    # What does not cover must be the very lowest: no one may shed a middling card for free.
    return ranks(play) == ranks(holding[:count])


def is_lead(play: Cards, held: int) -> bool:
    """Whether `play` is of one rank, and leaves a card for the last trick."""
    return 0 < len(play) < held and rank(play[0]) == rank(play[-1])


def legal_plays(holding: Cards, best: Cards, rules: HouseRules) -> list[Cards]:
    """One play for each legal choice of ranks, lowest first. Suits never matter.

    >>> from fichead_net.rules.cards import from_codes
    >>> holding = from_codes("2C 5D 9H AS")
    >>> [show(play) for play in legal_plays(holding, best=from_codes("8C 8D"), rules=())]
    ['2♣ 5♦', '9♥ A♠']
    """
    found: dict[Ranks, Cards] = {}
    sizes = [len(best)] if best else LEAD_SIZES
    for count in sizes:
        for play in combinations(holding, count):
            if is_legal(play, holding, best, rules):
                found.setdefault(ranks(play), play)
    return [found[key] for key in sorted(found)]


def check_held(cards: Cards, holding: Cards) -> None:
    """Raises IllegalMoveError unless `cards` are different cards of `holding`."""
    if len(set(cards)) < len(cards):
        raise IllegalMoveError("That names the same card twice.")
    if missing := without(cards, holding):
        raise IllegalMoveError(f"You don't hold {show(missing)}.")


def check_play(play: Cards, holding: Cards, best: Cards, rules: HouseRules) -> None:
    """Raises IllegalMoveError unless `play` is held and legal."""
    check_held(play, holding)
    if is_legal(play, holding, best, rules):
        return
    if not best:
        raise IllegalMoveError(_why_no_lead(play))
    reason = _why_no_answer(play, holding, best)
    raise IllegalMoveError(f"{reason} {_way_out(holding, best, rules)}")


def _why_no_lead(play: Cards) -> str:
    if not play:
        return "It is your lead: play one card, or several of one rank."
    if rank(play[0]) != rank(play[-1]):
        return f"{show_ranks(play)} is no lead: play one card, or several of one rank."
    return f"Keep a card for the last trick: lead no more than {count_cards(len(play) - 1)}."


def _why_no_answer(play: Cards, holding: Cards, best: Cards) -> str:
    if len(play) != len(best):
        return f"This trick takes {count_cards(len(best))}, not {len(play)}."
    if ranks(play) == ranks(holding[: len(best)]):
        return "House rule must-cover: you can cover, so you must."
    refusal = f"{show_ranks(play)} doesn't cover {show_ranks(best)}"
    if len(best) == 1:
        return f"{refusal}, and isn't your lowest."
    pairs = zip(ranks(play), ranks(best), strict=True)
    low, high = next((mine, theirs) for mine, theirs in pairs if mine < theirs)
    article = "an" if rank_name(high) in ("8", "A") else "a"
    return f"{refusal}: the {rank_name(low)} is lower than {article} {rank_name(high)}."


def _way_out(holding: Cards, best: Cards, rules: HouseRules) -> str:
    lowest = holding[: len(best)]
    plays = legal_plays(holding, best, rules)
    covering = [play for play in plays if covers(play, best)]
    if not covering:
        return f"You can't cover, so play your lowest, {show_ranks(lowest)}."
    cover = show_ranks(covering[0])
    if len(covering) > 1:
        cover += " or higher"
    if covering == plays:
        return f"Play {cover}."
    return f"Play {cover}, or your lowest, {show_ranks(lowest)}."
