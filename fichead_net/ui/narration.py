"""The game in sentences, for the full screen's log and for plain mode."""

from collections.abc import Callable, Iterable, Sequence

from fichead_net.board.board import Board, Stage
from fichead_net.board.news import Closed, Dealt, Drew, Ended, Exchanged, Noted, Played, TrickWon
from fichead_net.rules.cards import Card, count_cards, rank, show, show_ranks
from fichead_net.rules.hand import losers
from fichead_net.rules.house import MEANINGS
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import covers
from fichead_net.seat.view import Disconnected, Event, Seated, Started, View
from fichead_net.text import listing
from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Chat, Notice, Room, Terms

Spell = Callable[[Iterable[Card]], str]

OUT_OF_REACH = "The table is out of reach. Trying to get back; your seat is kept."
DEALS = {
    DealKind.OPEN: "the host cannot stack the deck",
    DealKind.BLIND: "the host cannot see your cards either",
}


class Narrator:
    def __init__(self, names: Sequence[str], me: int | None, spell: Spell = show) -> None:
        self._names, self._me, self._spell = names, me, spell

    def who(self, *seats: int) -> str:
        names = [self._names[seat] for seat in seats if seat != self._me]
        return listing(["You"] * (self._me in seats) + names)

    def says(self, seats: Sequence[int], one: str, many: str) -> str:
        """With the verb that agrees."""
        return f"{self.who(*seats)} {one if len(seats) == 1 and self._me not in seats else many}"

    def tell(self, event: Event) -> list[str]:
        spell = self._spell
        match event:
            case Drew(dealer, rounds):
                card = next(play.cards for play in rounds[-1] if play.seat == dealer)
                deals = "deal" if dealer == self._me else "deals"
                return [f"{self.who(dealer)} drew the highest card, {spell(card)}, and {deals}."]
            case Dealt(hand):
                return [
                    f"Hand {hand.number}: {self.who(hand.dealer)} dealt {hand.size} cards each."
                ]
            case Exchanged(seat, count, stand_in):
                did = f"swapped {count_cards(count)}" if count else "kept every card"
                return [f"{self.who(seat)} {did}{_by(stand_in)}."]
            case Played(seat, cards, stand_in, trick):
                did = "covered with" if trick.best.seat == seat else "played low:"
                did = "led" if len(trick.plays) == 1 else did
                return [f"{self.who(seat)} {did} {spell(cards)}{_by(stand_in)}."]
            case TrickWon(trick):
                return [
                    f"{self.who(trick.best.seat)} took the trick with {spell(trick.best.cards)}."
                ]
            case Closed():
                return self._close(event)
            case Ended(game):
                return [f"{self.says(game.winners, 'wins', 'win')} the game!"]
            case Noted(finding):
                return [finding.text]
            case Chat(name, text):
                return [f"{name}: {text}"]
            case Notice(text):
                return [text]
            case Disconnected():
                return [OUT_OF_REACH]
        return []

    def loss(self, closed: Closed) -> str:
        lost = losers(closed.showdown)
        seats, cards = [play.seat for play in lost], [play.cards[0] for play in lost]
        text = f"{self.who(*seats)} lost the hand with {self._spell(cards)}: "
        text += f"{closed.after.size} points{' each' * (len(seats) > 1)}."
        if out := [seat for seat in closed.layout.game.live if seat not in closed.after.live]:
            text += f" {self.says(out, 'is', 'are')} out."
        return text

    def _close(self, closed: Closed) -> list[str]:
        plays = closed.showdown.plays
        shown = ", ".join(f"{self.who(play.seat)} {self._spell(play.cards)}" for play in plays)
        return [f"Last cards: {shown}.", self.loss(closed)]


def _by(stand_in: bool) -> str:
    return " (by the stand-in)" * stand_in


def narrate(event: Event, view: View, spell: Spell = show) -> list[str]:
    board = view.board
    match event:
        case Seated(name):
            return [f"You are {'back' if board else 'here'} as {name}."]
        case Started() if board and view.history:
            mark = f"Table mark: {show(view.history.charter.mark)}. Everyone should see the same."
            return ["A new game begins.", mark] if board.stage is Stage.DRAW else [mark]
    lines = Narrator(board.names if board else (), view.seat, spell).tell(event)
    moved_for_me = (
        isinstance(event, Played | Exchanged) and event.stand_in and event.seat == view.seat
    )
    if moved_for_me and view.playing:
        lines.insert(0, "Your time ran out, so a stand-in moved for you.")
    if isinstance(event, Closed) and view.history:  # the lesson has none, and no checks
        check = "checked: the deal was fair" if event.proven else "unproven: its deal is in doubt"
        lines.append(f"Hand {event.number} is {check}.")
    return lines


def farewell(view: View, hosting: bool) -> str:
    """For one who leaves a game that is not over."""
    if hosting and view.board and not view.over:
        return "The game is saved. The start screen will offer it, or use --resume."
    return "Your seat is kept. Join again to take it back." if view.playing else ""


def changes(before: Room | None, room: Room | None) -> list[str]:
    """Who has dropped or come back, and whether the game is paused."""
    if not (before and room and room.game and before.game == room.game):
        return []
    was_away = {member.name: member.away for member in before.members}
    lines = [
        f"{member.name} {'has gone from the table' if member.away else 'is back'}."
        for member in room.members
        if was_away.get(member.name, member.away) != member.away and not member.bot
    ]
    if before.paused != room.paused:
        lines.append("The game is paused." if room.paused else "The game goes on.")
    return lines


def prompt(situation: Situation, spell: Spell = show_ranks) -> str:
    best, hand = situation.hand.to_beat, situation.hand
    if situation.exchanging:
        most = "any cards" if hand.max_discard == hand.size else f"up to {hand.max_discard}"
        return f"Your turn: swap {most} for new ones, or keep them all."
    if not best:
        return "Your lead: play one card, or several of one rank."
    plays, lowest = situation.legal_plays(), spell(situation.lowest)
    if not covers(plays[-1], best):
        return f"Your turn: you can't cover {spell(best)}, so play your lowest, {lowest}."
    cover = f"play {count_cards(len(best))} to cover {spell(best)}"
    may_duck = not covers(plays[0], best)
    return f"Your turn: {cover}{f', or your lowest, {lowest}' * may_duck}."


def effect(move: Sequence[Card], situation: Situation) -> str:
    """What a legal move would do."""
    best = situation.hand.to_beat
    if situation.exchanging:
        return f"swaps {count_cards(len(move))}" if move else "keeps every card"
    if not best:
        return f"leads {count_cards(len(move))}"
    return f"covers {show_ranks(best)}" if covers(tuple(move), best) else "your lowest"


def checks(board: Board) -> str:
    done, doubtful = len(board.closed), [one.number for one in board.closed if not one.proven]
    if doubtful:
        return f"? hand{'s' * (len(doubtful) > 1)} {', '.join(map(str, doubtful))} unproven"
    if any(finding.doubt for finding in board.findings):
        return "? this hand is unproven" if board.hand_number else "? a void hand is unproven"
    if not done:
        return "no hand was finished" if board.game.winners else "no hand to check yet"
    return f"✓ {'hand 1' if done == 1 else f'hands 1–{done}'} verified fair"


def standings(board: Board) -> list[int]:
    """The seats, best first: winners, then those who lasted longest, then the lowest scores."""
    game = board.game

    def place(seat: int) -> tuple[bool, bool, int, int]:
        lasted = sum(seat in one.after.live for one in board.closed)
        return seat not in game.winners, seat in board.leaving, -lasted, game.scores[seat]

    return sorted(range(len(board.names)), key=place)


def terms_in_words(terms: Terms) -> list[str]:
    lines = [f"{terms.deal.capitalize()} deal: {DEALS[terms.deal]}."]
    lines += [f"House rule {rule}: {MEANINGS[rule]}." for rule in terms.rules]
    if terms.turn_ms:
        lines.append(f"Each turn has {terms.turn_ms / 1000:g} seconds.")
    return lines + ["Hints are allowed."] * terms.hints


def spoken(cards: Iterable[Card]) -> str:
    """Ranks alone, in words that a screen reader says well."""
    courts = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
    names = [courts.get(rank(card), str(rank(card))) for card in cards]
    return listing(names) if names else "nothing"
