"""The coach's advice in words: the move, then the reason, then the odds and what they are of."""

from collections.abc import Sequence

from fichead_net.bots.coach import Regret, is_close
from fichead_net.bots.reasons import LOW, Merit, Reason, reasons
from fichead_net.bots.search import RatedMove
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


def why(situation: Situation, move: Cards, other: Cards) -> str:
    """What `move` gains over another, to follow "It". Empty if nothing can be named."""
    return ". And it ".join(map(in_words, reasons(situation, move, other)))


def why_best(situation: Situation, options: Sequence[RatedMove]) -> str:
    """What the first of `options` gains over the next best. Empty if it is close."""
    best, *others = options
    if not others:
        return "is your only legal play"
    return "" if is_close(others[0]) else _gain(situation, best, others[0])


def hint(situation: Situation, options: Sequence[RatedMove]) -> list[str]:
    """A hint in sentences, from `options`, which come best first."""
    best, *others = options
    said = f"Hint: {to_do(situation, best.move)}."
    reason = why_best(situation, options)
    lines = [f"{said} It {reason}." if reason else f"{said} It is close."]
    return [*lines, _odds(situation, best, others[0])] if others else lines


def correction(situation: Situation, regret: Regret) -> list[str]:
    """The better move, with its reason, and then the odds."""
    better = regret.better
    said = f"Better: {to_do(situation, better.move)}. It {_gain(situation, better, regret.made)}."
    return [said, _odds(situation, better, regret.made)]


def _gain(situation: Situation, best: RatedMove, other: RatedMove) -> str:
    if reason := why(situation, best.move, other.move):
        return reason
    if _is_safer(best, other):
        return "loses this hand less often"
    return "leaves you likelier to win the game"


def _is_safer(best: RatedMove, other: RatedMove) -> bool:
    return round(100 * best.losing_hand) <= round(100 * other.losing_hand)


def _odds(situation: Situation, best: RatedMove, other: RatedMove) -> str:
    """Both moves' chances of losing the hand, or of winning the game if `best` is the riskier."""
    is_safer = _is_safer(best, other)
    chances = [(one.losing_hand if is_safer else one.winning, one.move) for one in (best, other)]
    each = [f"{percent(chance)} if you {to_do(situation, move)}" for chance, move in chances]
    return f"Chance of {'losing this hand' if is_safer else 'winning the game'}: {', '.join(each)}."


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
    'keeps your king and two aces, to cover with later instead of losing a low card'
    """
    ranks = reason.ranks
    yours = f"your {_named(ranks)}" if ranks else ""
    match reason.merit:
        case Merit.ENDS_LOWEST:
            return f"leaves {yours} for the last trick, the lowest that you can"
        case Merit.KEEPS_LOWEST if ranks[0] not in LOW:  # so as not to imply that it is low
            return f"keeps your lowest card, the {_named(ranks)}, for the last trick"
        case Merit.KEEPS_LOWEST:
            return f"keeps {yours} for the last trick, where the highest card loses"
        case Merit.SHEDS_FATAL:
            return f"gets rid of {yours}, which could put you out of the game"
        case Merit.LEADS_SET:
            return f"makes the others cover {yours} or give up their {_NUMBERS[len(ranks)]} lowest"
        case Merit.TAKES_TRICK:
            return "takes the trick, so you lead next"
        case Merit.UNCOVERABLE:
            return "cannot be covered, so you lead next"
        case Merit.KEEPS_HIGH:
            return f"keeps {yours}, to cover with later instead of losing a low card"
        case Merit.SHEDS_HIGHEST:
            return f"gets rid of {yours}, which could cost you {points(ranks[0])} points"
        case Merit.KEEPS_SET:
            return f"keeps {yours} to lead together, which forces low cards out of the others"
        case Merit.KEEPS_LOW:
            return f"keeps {yours}, so that being forced low still leaves you a low card"
        case Merit.SHEDS_MIDDLING:
            return f"gets rid of {yours}, too high to end on and too low to cover much"
        case Merit.LEADS_HIGH:
            return f"makes the others cover {yours} or give up their lowest"
        case Merit.SHEDS_SPARE:
            return f"spends {yours}, a danger at the end, while you hold another card as high"
        case Merit.EMPTIES_STOCK:
            return "empties the stock, so no one after you can swap"


def _named(ranks: Ranks) -> str:
    def one_rank(rank: Rank) -> str:
        name = _COURTS.get(rank, str(rank))
        count = ranks.count(rank)
        return name if count == 1 else f"{_NUMBERS[count]} {name}s"

    return listing(map(one_rank, sorted(set(ranks))))
