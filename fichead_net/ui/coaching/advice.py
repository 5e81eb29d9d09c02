"""The coach's advice in words: the move, then the reason, then the odds and what they are of."""

from collections.abc import Iterable, Sequence

from fichead_net.bots.coach import Regret
from fichead_net.bots.reasons import LOW, Merit, Reason, reasons
from fichead_net.bots.search import Option
from fichead_net.rules.cards import Cards, Rank, Ranks, points, show_ranks
from fichead_net.rules.situation import Situation
from fichead_net.text import listing

_COURTS = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
_NUMBERS = {2: "two", 3: "three", 4: "four"}


def to_do(situation: Situation, move: Cards) -> str:
    """A move as it could be typed, after its verb."""
    if situation.exchanging:
        return f"swap {show_ranks(move)}" if move else "keep every card"
    return f"{'play' if situation.hand.trick else 'lead'} {show_ranks(move)}"


def done(situation: Situation, move: Cards) -> str:
    if situation.exchanging:
        return f"swapped {show_ranks(move)}" if move else "kept every card"
    return f"{'played' if situation.hand.trick else 'led'} {show_ranks(move)}"


def why(situation: Situation, move: Cards, others: Iterable[Cards]) -> str:
    """What `move` does that the others do not, to follow "It". Empty if there is no reason."""
    return ", and ".join(map(in_words, reasons(situation, move, others)))


def why_best(situation: Situation, options: Sequence[Option]) -> str:
    """The reason for the first of `options`, which come best first."""
    best, *others = options
    if not situation.exchanging and len(situation.legal_plays()) == 1:
        return "is your only legal play"
    return why(situation, best.move, [option.move for option in others])


def hint(situation: Situation, options: Sequence[Option]) -> list[str]:
    """A hint in sentences, from `options`, which come best first."""
    best, *others = options
    lines = [_with_reason(f"Hint: {to_do(situation, best.move)}.", why_best(situation, options))]
    if others:
        next_best = others[0]
        odds = _odds(situation, best, next_best)
        # The best move for the game may risk this hand more, and that would look like a mistake.
        if round(100 * best.losing_hand) > round(100 * next_best.losing_hand):
            odds += " The hint looks better for the whole game."
        lines.append(odds)
    return lines


def correction(situation: Situation, regret: Regret) -> list[str]:
    """The better move, with its reason, and then the odds."""
    better = regret.better
    reason = why(situation, better.move, [regret.made.move])
    said = _with_reason(f"Better: {to_do(situation, better.move)}.", reason)
    return [said, _odds(situation, better, regret.made)]


def _with_reason(said: str, reason: str) -> str:
    return f"{said} It {reason}." if reason else said


def _odds(situation: Situation, best: Option, other: Option) -> str:
    chance = percent(best.losing_hand)
    otherwise = percent(other.losing_hand)
    compared = "and much the same" if otherwise == chance else f"or {otherwise}"
    instead = to_do(situation, other.move)
    return f"Chance of losing this hand: {chance}, {compared} if you {instead}."


def percent(chance: float) -> str:
    """A chance as a percentage, which is never put as a certainty.

    >>> percent(0.314), percent(0.0), percent(1.0)
    ('31%', 'under 1%', 'over 99%')
    """
    if chance < 0.01:
        return "under 1%"
    return "over 99%" if chance > 0.99 else f"{chance:.0%}"


def in_words(reason: Reason) -> str:
    """
    >>> in_words(Reason(Merit.KEEPS_HIGH, (13, 14, 14)))
    'keeps your king and two aces to cover with'
    """
    ranks = reason.ranks
    yours = f"your {_named(ranks)}" if ranks else ""
    match reason.merit:
        case Merit.ENDS_LOWEST:
            return f"leaves {yours} for the last trick, the lowest that you can"
        case Merit.KEEPS_LOWEST if ranks[0] not in LOW:  # or it sounds like a card to finish on
            return f"keeps your lowest card, the {_named(ranks)}, for the last trick"
        case Merit.KEEPS_LOWEST:
            return f"keeps {yours} for the last trick"
        case Merit.SHEDS_FATAL:
            return f"gets rid of {yours}, which could put you out of the game"
        case Merit.LEADS_SET:
            return f"makes the others cover {yours} or give up their {_NUMBERS[len(ranks)]} lowest"
        case Merit.TAKES_TRICK:
            return "takes the trick, so you lead next"
        case Merit.UNCOVERABLE:
            return "cannot be covered, so you lead next"
        case Merit.KEEPS_HIGH:
            return f"keeps {yours} to cover with"
        case Merit.SHEDS_HIGHEST:
            return f"gets rid of {yours}, which could cost you {points(ranks[0])} points"
        case Merit.KEEPS_SET:
            return f"keeps {yours} to lead together"
        case Merit.KEEPS_LOW:
            return f"keeps {yours} for when you must play low"
        case Merit.SHEDS_MIDDLING:
            return f"gets rid of {yours}, neither low nor high"
        case Merit.LEADS_HIGH:
            return f"makes the others cover {yours} or give up their lowest"
        case Merit.SHEDS_SPARE:
            return f"spends {yours} while you hold another card as high"
        case Merit.EMPTIES_STOCK:
            return "empties the stock, so no one after you can swap"


def _named(ranks: Ranks) -> str:
    def one_rank(rank: Rank) -> str:
        name = _COURTS.get(rank, str(rank))
        count = ranks.count(rank)
        return name if count == 1 else f"{_NUMBERS[count]} {name}s"

    return listing(map(one_rank, sorted(set(ranks))))
