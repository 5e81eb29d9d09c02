"""What may be played to a trick, and why not. Holdings and plays are sorted."""

from itertools import combinations

from fichead_net.rules.cards import (
    Cards,
    count_cards,
    rank,
    rank_name,
    ranks,
    show,
    show_ranks,
    without,
)
from fichead_net.rules.house import HouseRule, HouseRules


class IllegalMoveError(Exception):
    """A move that the rules refuse. The message tells the player why, and what would do."""


def covers(play: Cards, best: Cards) -> bool:
    """Whether `play` equals or beats `best`, card by card."""
    return all(rank(mine) >= rank(theirs) for mine, theirs in zip(play, best, strict=True))


def is_legal(play: Cards, holding: Cards, best: Cards, rules: HouseRules) -> bool:
    """The one rule of play. `play` is part of `holding`, and `best` is empty on lead."""
    if not best:
        return is_lead(play, len(holding))
    count = len(best)
    if len(play) != count:
        return False
    if covers(play, best):
        return True
    if HouseRule.MUST_COVER in rules and covers(holding[-count:], best):
        return False
    return ranks(play) == ranks(holding[:count])


def is_lead(play: Cards, held: int) -> bool:
    """Whether `play` is of one rank, and leaves a card for the last trick."""
    return 0 < len(play) < held and rank(play[0]) == rank(play[-1])


def legal_plays(holding: Cards, best: Cards, rules: HouseRules) -> list[Cards]:
    """One play for each legal choice of ranks, lowest first. Suits never matter."""
    found: dict[tuple[int, ...], Cards] = {}
    for count in [len(best)] if best else range(1, 5):
        for play in combinations(holding, count):
            if is_legal(play, holding, best, rules):
                found.setdefault(ranks(play), play)
    return [found[key] for key in sorted(found)]


def check_held(cards: Cards, holding: Cards) -> None:
    if len(set(cards)) < len(cards):
        raise IllegalMoveError("That names the same card twice.")
    if missing := without(cards, holding):
        raise IllegalMoveError(f"You don't hold {show(missing)}.")


def check_play(play: Cards, holding: Cards, best: Cards, rules: HouseRules) -> None:
    check_held(play, holding)
    if is_legal(play, holding, best, rules):
        return
    if not best:
        raise IllegalMoveError(_why_no_lead(play))
    raise IllegalMoveError(
        f"{_why_no_answer(play, holding, best)} {_way_out(holding, best, rules)}"
    )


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
    mine, theirs = next((rank_name(a), rank_name(b)) for a, b in pairs if a < b)
    return f"{refusal}: the {mine} is lower than {'an' if theirs in '8A' else 'a'} {theirs}."


def _way_out(holding: Cards, best: Cards, rules: HouseRules) -> str:
    lowest = holding[: len(best)]
    plays = legal_plays(holding, best, rules)
    covering = [play for play in plays if covers(play, best)]
    if not covering:
        return f"You can't cover, so play your lowest, {show_ranks(lowest)}."
    cover = show_ranks(covering[0]) + (" or higher" if covering[1:] else "")
    if covering == plays:
        return f"Play {cover}."
    return f"Play {cover}, or your lowest, {show_ranks(lowest)}."
