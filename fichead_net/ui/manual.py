"""The rules, as the game itself shows them."""

from fichead_net.rules.house import MEANINGS, HouseRules

RULES = [
    (
        "The aim",
        "Don't be left holding the highest card at the end of a hand. Suits never matter. "
        "Twos are low and aces are high.",
    ),
    ("The exchange", "Once a hand, you may swap any of your cards while the stock lasts."),
    (
        "Leading",
        "Play one card, or several of one rank. Always keep one card for the last trick.",
    ),
    (
        "Following",
        "Play as many cards as were led. Either cover the best play so far (equal or higher, "
        "card for card) or play your very lowest cards. 6 7 covers 6 6, but 5 A does not. "
        "The last to cover leads next. Tricks score nothing.",
    ),
    (
        "The last trick",
        "All show their last card. The highest scores its points: ace 11, king, queen and jack "
        "10, others their number. Its owner deals that many cards for the next hand.",
    ),
    ("The end", "On 22 points you are out. The last player left wins."),
]


def rules(house: HouseRules) -> list[tuple[str, str]]:
    """Each part's title and its text, with the house rules of this table."""
    return RULES + [("House rule", f"{rule}: {MEANINGS[rule]}.") for rule in house]
