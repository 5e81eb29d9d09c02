"""The rules and the commands, as the game itself shows them."""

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

COMMANDS = [
    ("q q, 10 7, 7h", "play or swap those cards"),
    ("low, keep", "play your lowest cards; swap none"),
    ("/hand, /trick, /scores", "repeat your cards, the trick or the scores"),
    ("/hint", "suggest a move"),
    ("/say TEXT", "chat"),
    ("/rules, /table", "show the rules; show the table's terms and its mark"),
    ("/resign", "give up the game"),
    ("/quit", "leave; your seat is kept"),
]

HOST_COMMANDS = [
    ("/start, /rematch", "start a game"),
    ("/lobby", "go back to the lobby after a game"),
    ("/bot LEVEL", "add a bot: easy, normal or expert"),
    ("/remove NAME", "remove a player or a bot"),
    ("/drop NAME", "put out a player who has gone"),
    ("/rule NAME", "turn a house rule on or off"),
    ("/blind, /hints", "turn the blind deal, or hints, on or off"),
    ("/time SECONDS", "limit each turn; 0 for no limit"),
    ("/pause", "pause, or carry on"),
]


def rules(house: HouseRules) -> list[tuple[str, str]]:
    return RULES + [("House rule", f"{rule}: {MEANINGS[rule]}.") for rule in house]


def commands(hosting: bool) -> list[tuple[str, str]]:
    return COMMANDS + HOST_COMMANDS * hosting
