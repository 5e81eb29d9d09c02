"""The pack. A card is a number from 0 (2♣) to 51 (A♠), so sorting cards sorts them by rank."""

from collections.abc import Iterable

Card = int
Cards = tuple[Card, ...]
Rank = int
Ranks = tuple[Rank, ...]

PACK: Cards = tuple(range(52))
TEN, JACK, QUEEN, KING, ACE = range(10, 15)
RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"


def rank(card: Card) -> Rank:
    """From 2 up to 14, the ace."""
    return card // 4 + 2


def suit(card: Card) -> int:
    return card % 4


def ranks(cards: Iterable[Card]) -> Ranks:
    return tuple(sorted([card // 4 + 2 for card in cards]))


def points(of: Rank) -> int:
    """What it costs to lose a hand with this rank.

    >>> points(ACE), points(KING), points(7)
    (11, 10, 7)
    """
    return 11 if of == ACE else min(of, 10)


def code(card: Card) -> str:
    """The two letters that programs use.

    >>> code(0), code(33)
    ('2C', 'TD')
    """
    return RANK_LETTERS[card // 4] + SUIT_LETTERS[suit(card)]


def from_codes(codes: str) -> Cards:
    """
    >>> from_codes("2C AS")
    (0, 51)
    """
    return tuple(
        RANK_LETTERS.index(one[0]) * 4 + SUIT_LETTERS.index(one[1]) for one in codes.upper().split()
    )


def rank_name(of: Rank) -> str:
    return "10" if of == TEN else RANK_LETTERS[of - 2]


def show(cards: Iterable[Card]) -> str:
    """
    >>> show([33, 51])
    '10♦ A♠'
    """
    return " ".join(rank_name(rank(card)) + SUIT_SYMBOLS[suit(card)] for card in cards)


def show_ranks(cards: Iterable[Card]) -> str:
    return " ".join(map(rank_name, ranks(cards)))


def count_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def without(cards: Iterable[Card], taken: Cards) -> Cards:
    return tuple([card for card in cards if card not in taken])


def of_ranks(holding: Cards, wanted: Iterable[Rank]) -> Cards:
    """Cards of the wanted ranks from a sorted holding that has them, lowest suits first."""
    left = list(holding)
    return tuple(sorted(left.pop([rank(card) for card in left].index(one)) for one in wanted))
