"""What a strategy is told: one seat's Situation, copied into plain lists and strings."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from fichead_net.rules import hand as engine
from fichead_net.rules.cards import codes
from fichead_net.rules.situation import Situation


@dataclass(frozen=True)
class Exchange:
    """A seat has discarded and drawn `count` cards, which may be none."""

    seat: int
    count: int


@dataclass(frozen=True)
class Play:
    """A seat has led or followed with `cards`."""

    seat: int
    cards: list[str]


@dataclass(frozen=True)
class Turn:
    """All that a seat may know when it must move. Cards are strings such as "2C", "TD" and "AS".

    Seats count from 0. Every list is the strategy's own copy, so changing one changes no game.
    """

    # As in the JSON `turn` event.
    phase: Literal["exchange", "play"]
    hand: list[str]  # lowest first
    max_discard: int  # 0 once the exchange is over
    to_beat: list[str]  # empty on lead, and in the exchange
    legal: list[list[str]]  # a play for each choice of ranks, lowest first; none in the exchange

    # The game.
    seat: int
    scores: list[int]  # by seat
    rules: list[str]  # the house rules that are on
    scoring_cards: list[str]  # those that lost earlier hands, and have left the pack

    # This hand.
    hand_number: int  # from 1
    hand_size: int  # the cards dealt to each seat
    dealer: int
    order: list[int]  # the seats still in, from the dealer's left
    stock: int  # the cards left to draw
    discarded: list[str]  # by this seat
    exchanges: list[Exchange]
    plays: list[Play]  # every play so far, in order
    trick: list[Play]  # the last of those, which are in the trick now being played


def turn_for(situation: Situation) -> Turn:
    """The Turn for a Situation. That holds no hidden card, so neither can this."""
    game = situation.game
    hand = situation.hand
    exchanging = situation.exchanging
    return Turn(
        phase="exchange" if exchanging else "play",
        hand=codes(situation.holding),
        max_discard=hand.max_discard if exchanging else 0,
        to_beat=codes(hand.to_beat),
        legal=[] if exchanging else [codes(play) for play in situation.legal_plays()],
        seat=situation.seat,
        scores=list(game.scores),
        rules=[rule.value for rule in game.rules],
        scoring_cards=codes(game.scoring_cards),
        hand_number=hand.number,
        hand_size=hand.size,
        dealer=hand.dealer,
        order=list(hand.order),
        stock=hand.stock,
        discarded=codes(situation.discarded),
        exchanges=[Exchange(one.seat, one.count) for one in hand.exchanges],
        plays=_copied(hand.plays),
        trick=_copied(hand.trick.plays if hand.trick else ()),
    )


def _copied(plays: Iterable[engine.Play]) -> list[Play]:
    return [Play(play.seat, codes(play.cards)) for play in plays]
