"""The game in sentences, for the full screen's log and for plain mode."""

from collections.abc import Callable, Iterable, Sequence

from fichead_net.board.board import Stage
from fichead_net.board.news import (
    Closed,
    Dealt,
    Drew,
    Ended,
    Exchanged,
    Folded,
    HandResult,
    Noted,
    Played,
    TrickWon,
)
from fichead_net.reports import explanations
from fichead_net.rules.cards import Card, count_cards, rank, show, show_ranks
from fichead_net.rules.game import FOLD_COST
from fichead_net.rules.hand import Hand, losers
from fichead_net.rules.house import MEANINGS
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import covers
from fichead_net.seat.view import (
    CalledOff,
    Disconnected,
    Event,
    Hurried,
    LongWait,
    Seated,
    Started,
    View,
    Warned,
)
from fichead_net.text import listing
from fichead_net.ui import company, deals, waiting
from fichead_net.wire.limits import TIME_TO_HURRY
from fichead_net.wire.messages import Chat, Notice, Nudged, Room, Status, Terms

Spell = Callable[[Iterable[Card]], str]

OUT_OF_REACH = "The table is out of reach. Trying to get back; your seat is kept."
CALLED_OFF = "The host has called the game off."
NO_SUSPENDING = "Your computer is the table, so suspending Fichead would stop it for everyone."


class Narrator:
    """Tells a game to the player in seat `me`, who is "You". `spell` writes the cards."""

    def __init__(self, names: Sequence[str], me: int | None, spell: Spell = show) -> None:
        self._names = names
        self._me = me
        self._spell = spell

    def who(self, *seats: int) -> str:
        names = [self._names[seat] for seat in seats if seat != self._me]
        if self._me in seats:
            names.insert(0, "You")
        return listing(names)

    def says(self, seats: Sequence[int], one: str, many: str) -> str:
        """Who, with the verb that agrees.

        >>> narrator = Narrator(["Ann", "Bob"], me=0)
        >>> narrator.says([0], "wins", "win"), narrator.says([1], "wins", "win")
        ('You win', 'Bob wins')
        """
        singular = len(seats) == 1 and self._me not in seats
        return f"{self.who(*seats)} {one if singular else many}"

    def tell(self, event: Event) -> list[str]:
        match event:
            case Drew():
                return [self.draw(event)]
            case Dealt(hand):
                return [self.deal(hand)]
            case Exchanged(seat, count, stand_in):
                did = f"swapped {count_cards(count)}" if count else "kept every card"
                return [f"{self.who(seat)} {did}{_by(stand_in)}."]
            case Played():
                return [self.play(event)]
            case TrickWon(trick):
                best = trick.best
                return [f"{self.who(best.seat)} took the trick with {self._spell(best.cards)}."]
            case Closed():
                return [self._last_cards(event), self.loss(event)]
            case Folded():
                return [self.loss(event)]
            case Ended(game):
                return [f"{self.says(game.winners, 'wins', 'win')} the game!"]
            case Noted(finding):
                return [explanations.note(finding, self._names)]
            case Chat(name, text):
                return [f"{name}: {text}"]
            case Notice(text):
                return [text]
            case Disconnected():
                return [OUT_OF_REACH]
            case Warned(_, text):
                return [f"Warning: {text}"]
            case CalledOff(number, signed):
                what = CALLED_OFF if signed else "The game was called off before the deal."
                return [what, *company.call_offs(number)]
            case LongWait() | Nudged() | Hurried() if event.seat < len(self._names):
                return [self._urging(event)]
        return []

    def _urging(self, event: LongWait | Nudged | Hurried) -> str:
        is_me = event.seat == self._me
        whom = "you" if is_me else self._names[event.seat]
        match event:
            case LongWait():
                return f"The table has been waiting a while for {whom}."
            case Nudged(by):
                return f"{by} nudges {whom}."
            case Hurried():
                until = "you, until you are back" if is_me else "them, until they are back"
                return (
                    f"The host gives {whom} {TIME_TO_HURRY:.0f} seconds. "
                    f"Then a stand-in plays for {until}."
                )

    def draw(self, drew: Drew) -> str:
        card = next(play.cards for play in drew.rounds[-1] if play.seat == drew.dealer)
        deals = "deal" if drew.dealer == self._me else "deals"
        return f"{self.who(drew.dealer)} drew the highest card, {self._spell(card)}, and {deals}."

    def deal(self, hand: Hand) -> str:
        return f"Hand {hand.number}: {self.who(hand.dealer)} dealt {hand.size} cards each."

    def play(self, played: Played) -> str:
        if len(played.trick.plays) == 1:
            did = "led"
        elif played.trick.best.seat == played.seat:
            did = "covered with"
        else:
            did = "played low:"
        return f"{self.who(played.seat)} {did} {self._spell(played.cards)}{_by(played.stand_in)}."

    def loss(self, result: HandResult) -> str:
        """Who scored in a hand, and who is out."""
        if isinstance(result, Folded):
            away = self.says([result.seat], "was", "were")
            text = f"{away} away, and folded the hand: {FOLD_COST} points."
        else:
            lost = losers(result.showdown)
            seats = [play.seat for play in lost]
            cards = self._spell([play.cards[0] for play in lost])
            points = "points each" if len(seats) > 1 else "points"
            text = f"{self.who(*seats)} lost the hand with {cards}: {result.cost} {points}."
        if out := result.put_out:
            text += f" {self.says(out, 'is', 'are')} out."
        return text

    def _last_cards(self, closed: Closed) -> str:
        plays = closed.showdown.plays
        shown = ", ".join(f"{self.who(play.seat)} {self._spell(play.cards)}" for play in plays)
        return f"Last cards: {shown}."


def _by(stand_in: bool) -> str:
    return " (by the stand-in)" if stand_in else ""


def narrate(event: Event, view: View, spell: Spell = show) -> list[str]:
    """The event, with what it means for the player whose view this is."""
    board = view.board
    lines = Narrator(board.names if board else (), view.seat, spell).tell(event)
    match event:
        case Seated(name):
            return [f"You are {'back' if board else 'here'} as {name}."]
        case Started() if board and view.history:
            begins = ["A new game begins."] if board.stage is Stage.DRAW else []
            return begins + table_mark(view)
        case Hurried(seat) if board and view.is_away(seat):  # the countdown says what follows
            return [f"The host is hurrying {board.names[seat]}."]
        case Played() | Exchanged() if event.stand_in and _is_my_timeout(event.seat, view):
            return ["Your time ran out, so a stand-in moved for you.", *lines]
        case Closed() if view.history:  # the lesson has none, and no checks
            return [*lines, check_of(event, view)]
    return lines


def _is_my_timeout(seat: int, view: View) -> bool:
    is_held = view.board is not None and seat in view.board.held
    return seat == view.seat and view.playing and not is_held


def has_company(view: View) -> bool:
    """Whether there is another person here, with whom to compare the table's marks."""
    board = view.board
    if board is None:
        return False
    onlookers = len(view.room.watchers) if view.room else 0
    return len(board.names) - len(board.bots) + onlookers > 1


def table_mark(view: View) -> list[str]:
    if not (view.history and has_company(view)):
        return []
    return [f"Table mark: {show(view.history.charter.mark)}. Read it aloud: all should match."]


def rings(event: Event, view: View) -> bool:
    """Whether it is worth the bell, to a player who may be looking elsewhere."""
    is_urged = isinstance(event, Nudged | Hurried) and event.seat == view.seat
    return is_urged or isinstance(event, Warned)


def warnings_given(count: int) -> list[str]:
    """For the end of a game, by when the warnings themselves are long out of sight."""
    return [f"Warnings that your computer gave during this game: {count}."] if count else []


def check_of(closed: Closed, view: View) -> str:
    if closed.proven and view.by_ssh:
        return f"The host's computer says that the deal of hand {closed.number} was fair."
    if closed.proven:
        return f"Hand {closed.number} is checked: the deal was fair."
    return f"Hand {closed.number} is unproven: nothing was wrong, but someone was away for it."


def how_to_join(address: str) -> str:
    """True for every friend, whether they start Fichead as `fichead` or by scripts/run."""
    return f"They choose Join a table, or add to their command: join {address}"


def farewell(view: View, hosting: bool) -> str:
    """For one who leaves a game that is not over."""
    if view.history is None:  # a practice hand, of which nothing is kept
        return ""
    if hosting and view.board and not view.over:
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


def terms_in_words(terms: Terms, view: View) -> list[str]:
    lines = [deals.in_words(terms.deal, view)]
    lines += [f"House rule {rule}: {MEANINGS[rule]}." for rule in terms.rules]
    if terms.turn_ms:
        lines.append(f"Each turn has {terms.turn_ms / 1000:g} seconds.")
    if terms.wait_budget is not None:
        lines.append(f"A game waits up to {waiting.duration(terms.wait_budget)} for one who drops.")
    if terms.hints:
        lines.append("Hints are allowed.")
    return lines


def spoken(cards: Iterable[Card]) -> str:
    """Ranks alone, in words that a screen reader says well."""
    courts = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
    names = [courts.get(rank(card), str(rank(card))) for card in cards]
    return listing(names) if names else "nothing"
