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
    """A card's rank, from 2 up to 14, the ace."""
    return card // 4 + 2


def suit(card: Card) -> int:
    """A card's suit, from 0 to 3. No rule looks at it."""
    return card % 4


def ranks(cards: Iterable[Card]) -> Ranks:
    """The cards' ranks, lowest first.

    >>> ranks(from_codes("AS 2C 2D"))
    (2, 2, 14)
    """
    # `rank` is written out, since every check of a move comes through here.
    return tuple(sorted([card // 4 + 2 for card in cards]))


def club(of: Rank) -> Card:
    """A card to stand for its rank, where any suit will do.

    >>> show([club(2), club(ACE)])
    '2♣ A♣'
    """
    return (of - 2) * 4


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


def codes(cards: Iterable[Card]) -> list[str]:
    return [code(card) for card in cards]


_BY_CODE = {code(card): card for card in PACK}


def from_code(text: str) -> Card:
    """The card with this code, in either case. Raises ValueError if there is none.

    >>> from_code("TD"), from_code(" 10d")
    (33, 33)
    """
    card = _BY_CODE.get(text.strip().upper().replace("10", "T"))
    if card is None:
        raise ValueError(f"{text!r} is not a card")
    return card


def from_codes(text: str) -> Cards:
    """Cards from codes with spaces between them, in the order given.

    >>> from_codes("AS 2C")
    (51, 0)
    """
    return tuple(from_code(one) for one in text.split())


def rank_name(of: Rank) -> str:
    """A rank as it is printed on the card."""
    return "10" if of == TEN else RANK_LETTERS[of - 2]


def show(cards: Iterable[Card]) -> str:
    """Cards as text, for people to read.

    >>> show([33, 51])
    '10♦ A♠'
    """
    return " ".join(rank_name(rank(card)) + SUIT_SYMBOLS[suit(card)] for card in cards)


def show_ranks(cards: Iterable[Card]) -> str:
    """Cards as text without their suits, lowest first.

    >>> show_ranks([51, 33])
    '10 A'
    """
    return " ".join(map(rank_name, ranks(cards)))


def count_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def without(cards: Iterable[Card], taken: Cards) -> Cards:
    """The cards that are left when some are taken out, in the same order."""
    return tuple([card for card in cards if card not in taken])


def of_ranks(holding: Cards, wanted: Iterable[Rank]) -> Cards:
    """Cards of the wanted ranks from a sorted holding that has them, lowest suits first.

    >>> show(of_ranks(from_codes("7C 7D 7S KH"), [7, 7, KING]))
    '7♣ 7♦ K♥'
    """
    left = list(holding)
    found = []
    for one in wanted:
        place = [rank(card) for card in left].index(one)
        found.append(left.pop(place))
    return tuple(sorted(found))
