"""What a player is told on asking: the rules, the table, the hand, the trick or the scores."""

from fichead_net.board.board import Board
from fichead_net.reports import account as words
from fichead_net.reports.narrator import Narrator
from fichead_net.rules.cards import show
from fichead_net.rules.house import MEANINGS
from fichead_net.seat.view import Practising, View
from fichead_net.text import listing
from fichead_net.ui import company, invitations, league
from fichead_net.ui.narration import spoken
from fichead_net.ui.options import terms_in_words
from fichead_net.wire.messages import Room

NOT_STARTED = "The game has not started yet."
NO_TABLE = "There is no one else at the table in a practice hand."


def about_the_table(view: View) -> list[str]:
    if isinstance(view, Practising):
        return [NO_TABLE]
    return table(view) + invitations.in_full(view) if view.room else [NOT_STARTED]


def about_my_hand(view: View) -> list[str]:
    return [hand(view) if view.board else NOT_STARTED]


def about_the_scores(view: View) -> list[str]:
    return [scores(view.board, view.seat) if view.board else NOT_STARTED]


def about_the_trick(view: View) -> list[str]:
    return trick(view.board, view.seat) if view.board else [NOT_STARTED]


def table(view: View) -> list[str]:
    """Who is here, and on what terms."""
    room = view.room
    if room is None:
        return []
    lines = [seated(room), *company.onlookers(room), *terms_in_words(room.terms, view)]
    if room.removed:
        lines.append(f"Removed for the evening: {listing(room.removed)}.")
    lines += [*words.standings(view.account), *league.in_words(room.league)]
    lines += company.call_offs(view.call_offs)
    if view.history:
        lines.append(f"Table mark: {show(view.history.charter.mark)}.")
    return lines


def seated(room: Room) -> str:
    people = [
        f"{one.name} (bot)" if one.bot else company.tagged(one.name, room) for one in room.members
    ]
    return f"At the table: {listing(people or ['no one yet'])}."


def hand(view: View) -> str:
    holding = view.situation.holding if view.situation else ()
    return f"You hold {spoken(holding)}."


def scores(board: Board, me: int | None) -> str:
    who = Narrator(board.names, me).who
    each = []
    for seat, score in enumerate(board.game.scores):
        out = "" if seat in board.game.live else " (out)"
        each.append(f"{who(seat)} {score}{out}")
    return f"Scores: {', '.join(each)}."


def trick(board: Board, me: int | None) -> list[str]:
    played = board.hand.trick
    if played is None:
        return ["No card has been played to this trick."]
    who = Narrator(board.names, me).who
    lines = [f"{who(play.seat)} played {spoken(play.cards)}." for play in played.plays]
    return [*lines, f"The play to beat is {spoken(played.best.cards)}."]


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


def rules(view: View) -> list[tuple[str, str]]:
    """Each part's title and its text, with the house rules of this table."""
    house = view.board.game.rules if view.board else view.room.terms.rules if view.room else ()
    return RULES + [("House rule", f"{rule}: {MEANINGS[rule]}.") for rule in house]
