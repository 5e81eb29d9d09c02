"""What happens at a table, and what I may do there, in sentences for every front end."""

from collections.abc import Iterable, Sequence

from fichead_net.board.board import Stage
from fichead_net.board.findings import OnTrust, Unsigned
from fichead_net.board.news import (
    Closed,
    Exchanged,
    Folded,
    HandResult,
    News,
    Played,
)
from fichead_net.options import Route
from fichead_net.reports.narrator import Narrator, Spell
from fichead_net.rules.cards import Card, count_cards, rank, show, show_ranks
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import covers
from fichead_net.seat.view import (
    CalledOff,
    CodeGiven,
    Disconnected,
    Event,
    Hurried,
    InGame,
    LongWait,
    Seated,
    Started,
    View,
    Warned,
)
from fichead_net.text import listing
from fichead_net.ui import company, deals
from fichead_net.wire.limits import TIME_TO_HURRY
from fichead_net.wire.messages import Chat, Notice, Nudged, Room, Status

OUT_OF_REACH = "The table is out of reach. Trying to get back; your seat is kept."
MAY_HAVE_CLOSED = "The table is out of reach, and may have closed. Trying to get back."
CALLED_OFF = "The host has called the game off."
NO_SUSPENDING = "Your computer is the table, so suspending Fichead would stop it for everyone."


def narrate(event: Event, view: View, spell: Spell = show) -> list[str]:
    """The event, with what it means for the player whose view this is."""
    board = view.board
    names = board.names if board else ()
    lines = Narrator(names, view.seat, spell).tell(event) if isinstance(event, News) else []
    match event:
        case Chat(name, text):
            return [f"{name}: {text}"]
        case Notice(text):
            return [text]
        case Disconnected():
            return [OUT_OF_REACH if company.game_is_on(view) else MAY_HAVE_CLOSED]
        case Warned(_, text):
            return [f"Warning: {text}"]
        case CalledOff(number, signed):
            what = CALLED_OFF if signed else "The game was called off before the deal."
            return [what, *company.call_offs(number)]
        case CodeGiven(code, is_new):
            keep = f"Your code is {code}. Write it down: {deals.WHAT_A_CODE_DOES[view.route]}."
            return [deals.TRUST[view.route], keep] if is_new else [keep]
        case Seated(name):
            return [f"You are {'back' if board else 'here'} as {name}."]
        case Started() if view.history:
            begins = ["A new game begins."] if view.board.stage is Stage.DRAW else []
            return begins + table_mark(view)
        case Hurried(seat) if view.history and view.is_away(seat):  # the countdown says the rest
            return [f"The host is hurrying {names[seat]}."]
        case LongWait() | Nudged() | Hurried() if event.seat < len(names):
            return [_urging(event, "you" if event.seat == view.seat else names[event.seat], view)]
        case Played() | Exchanged() if event.stand_in and _is_my_timeout(event.seat, view):
            return moved_for_me(event, view, spell)
        case Exchanged():
            return [*lines, *missed_swap(event, view)]
        case Closed() if isinstance(view, InGame):  # a practice hand has no checks
            return [*lines, check_of(event, view)]
    return lines


def moved_for_me(move: Played | Exchanged, view: View, spell: Spell = show) -> list[str]:
    """Words for a move that the stand-in made for me: what it was, and why."""
    board = view.board
    if board is None or not _is_my_timeout(move.seat, view):
        return []
    if isinstance(move, Exchanged):
        did = f"swapped {count_cards(move.count)} for you" if move.count else "kept your cards"
    else:
        did = f"{'played' if move.trick.plays[1:] else 'led'} your {spell(move.cards)}"
    if OnTrust(move.seat, board.hand.number, Unsigned.STAND_IN) in board.on_trust:
        return [f"The table moved for you: it {did}."]
    return [f"Time ran out, so a bot {did}."]


def missed_swap(swap: Exchanged, view: View) -> list[str]:
    """Why I get no swap, if this one has taken the last of the stock."""
    hand = view.situation.hand if view.situation else None
    if hand is None or hand.stock or not hand.exchanges or hand.exchanges[-1].seat != swap.seat:
        return []
    has_had_one = any(one.seat == view.seat for one in hand.exchanges)
    return [] if has_had_one else ["The stock has run out, so you cannot swap in this hand."]


def _urging(event: LongWait | Nudged | Hurried, whom: str, view: View) -> str:
    match event:
        case LongWait():
            return f"The table has been waiting a while for {whom}."
        case Nudged(by):
            return f"{by} nudges {whom}."
        case Hurried(seat):
            until = "you, until you are back" if seat == view.seat else "them, until they are back"
            return (
                f"The host gives {whom} {TIME_TO_HURRY:.0f} seconds. Then a bot plays for {until}."
            )


def _is_my_timeout(seat: int, view: View) -> bool:
    return view.playing and seat == view.seat and seat not in view.board.held


def has_company(view: InGame) -> bool:
    """Whether there is another person here, with whom to compare the table's marks."""
    board = view.board
    is_a_page = view.route is Route.PHONE or not view.name  # a mark would look like a hand
    watchers = len(company.people_watching(view)) + (view.seat is None)
    return not is_a_page and len(board.names) - len(board.bots) + watchers > 1


def table_mark(view: View) -> list[str]:
    if not (view.history and has_company(view)):
        return []
    return [f"Table mark: {show(view.history.charter.mark)}. Read it aloud: all should match."]


def rings(event: Event, view: View) -> bool:
    """Whether it is worth the bell, to a player who may be looking elsewhere."""
    is_urged = isinstance(event, Nudged | Hurried) and event.seat == view.seat
    return is_urged or isinstance(event, Warned)


def check_of(closed: HandResult, view: View) -> str:
    if isinstance(closed, Folded):
        return f"Hand {closed.number} is unproven: it was folded, so it could not be checked."
    if closed.proven and view.run_by_host:
        return f"The host's computer says that the deal of hand {closed.number} was fair."
    if closed.proven:
        return f"Hand {closed.number} is checked: the deal was fair."
    return f"Hand {closed.number} is unproven: no check failed, but it was dealt without a player."


def farewell(view: View) -> str:
    """What to say to one who leaves a game that is not over."""
    if view.history is None:  # a practice hand, of which nothing is kept
        return ""
    if view.host and not view.over:
        return "The game is saved. The start screen will offer to carry on with it."
    return "Your seat is kept. Join again to take it back." if view.playing else ""


def changes(before: Room | None, room: Room | None) -> list[str]:
    """Who has dropped or come back, and whether the game is paused."""
    if not (before and room and room.game and before.game == room.game):
        return []
    was_away = {member.name: member.away for member in before.members}
    lines = [
        f"{member.name} {'has gone from the table' if member.away else 'is back'}."
        for member in room.members
        if was_away.get(member.name, member.away) != member.away
        and not member.bot
        and member.name not in room.phones  # a phone goes away whenever it is put down
        and member.status != Status.GONE_HOME  # which the table announces
    ]
    if before.paused != room.paused:
        lines.append("The game is paused." if room.paused else "The game goes on.")
    return lines


def prompt(situation: Situation, spell: Spell = show_ranks) -> str:
    """What the player on turn may do. It offers only what is legal."""
    hand = situation.hand
    if situation.exchanging:
        if hand.max_discard == 1:
            return "Your turn: swap 1 card for a new one, or keep them all."
        most = "any cards" if hand.max_discard == hand.size else f"up to {hand.max_discard}"
        return f"Your turn: swap {most} for new ones, or keep them all."
    best = hand.to_beat
    if not best:
        return "Your lead: play one card, or several of one rank."
    plays = situation.legal_plays()  # lowest first
    lowest = spell(situation.lowest)
    if not covers(plays[-1], best):
        return f"Your turn: you can't cover {spell(best)}, so play your lowest, {lowest}."
    cover = f"play {count_cards(len(best))} to cover {spell(best)}"
    if covers(plays[0], best):
        return f"Your turn: {cover}."
    return f"Your turn: {cover}, or your lowest, {lowest}."


def effect(move: Sequence[Card], situation: Situation) -> str:
    """What a legal move would do."""
    best = situation.hand.to_beat
    if situation.exchanging:
        return f"swaps {count_cards(len(move))}" if move else "keeps every card"
    if not best:
        return f"leads {count_cards(len(move))}"
    return f"covers {show_ranks(best)}" if covers(tuple(move), best) else "your lowest"


def spoken(cards: Iterable[Card]) -> str:
    """Ranks alone, in words that a screen reader says well."""
    courts = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
    names = [courts.get(rank(card), str(rank(card))) for card in cards]
    return listing(names) if names else "nothing"
