"""What is on the table at one moment, as plain facts.

A live game, the lesson and the replay all make theirs here. Each function takes a Board only for
who is playing and who lost the earlier hands, so a finished game's serves for any moment of it.
"""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.board.board import Board
from fichead_net.board.news import Closed, Drew, Folded
from fichead_net.reports.narrator import Narrator
from fichead_net.rules.cards import (
    Card,
    Cards,
    count_cards,
    rank,
    ranks,
    show,
    show_ranks,
)
from fichead_net.rules.game import FOLD_COST, OUT_AT, Game
from fichead_net.rules.hand import Hand, Phase, Play, Trick, losers
from fichead_net.rules.layout import Layout
from fichead_net.ui.model.words import NOTHING, Words

MOST_LAID = 4  # cards in one play


class Blank(Enum):
    """What can lie on the table in place of a card's face."""

    BACK = auto()
    SLOT = auto()  # the outline of a card that is yet to be played
    FOLD = auto()  # in a pile, the points for a folded hand


class Mark(Enum):
    """How a play on the table stands out."""

    PLAIN = auto()
    BEST = auto()
    LOSING = auto()


class Place(Struct, frozen=True, kw_only=True):
    """One seat, and what lies in front of it."""

    name: str
    score: int
    pile: tuple[Card | Blank, ...] = ()  # its scoring cards
    arriving: float = 0  # how far the last of those has yet to slide, from 1 down to 0
    tag: str = ""  # how the player is here, if that is not by their own program
    dealer: bool = False
    on_turn: bool = False
    out: bool = False
    note: Words = NOTHING  # about the player: away, or short of time
    laid: tuple[Card | Blank, ...] = ()
    mark: Mark = Mark.PLAIN
    caption: Words = NOTHING  # about what is laid
    hidden: int = 0  # cards in a hand that is face down
    holding: Cards | None = None  # only where hands are face up


class Tableau(Struct, frozen=True, kw_only=True):
    """The whole table."""

    places: tuple[Place, ...]  # by seat, which is the order of play
    me: int | None  # who sits nearest
    stage: str = ""  # how far the hand has got
    middle: str = ""  # what matters now, for a table with room in the middle
    banner: str = ""  # an announcement, such as "Ann is out!"
    foot: tuple[str, ...] = ()  # a note for the table's lower edge: its wordings, longest first


def seated(board: Board, game: Game, me: int | None) -> Tableau:
    """The players as `game` has them, and no cards on the table."""
    lost: list[tuple[int, Card | Blank]] = []
    for result in board.results[: game.hands_played]:
        if isinstance(result, Folded):
            lost.append((result.seat, Blank.FOLD))
        else:
            lost += [(play.seat, play.cards[0]) for play in losers(result.showdown)]
    places = tuple(
        Place(
            name="You" if seat == me else name,
            score=game.scores[seat],
            pile=tuple(card for loser, card in lost if loser == seat),
            tag="bot" if seat in board.bots else "",
            out=seat not in game.live,
        )
        for seat, name in enumerate(board.names)
    )
    return Tableau(places=places, me=me)


def at_draw(board: Board, drew: Drew, me: int | None) -> Tableau:
    """The draw for first dealer. A card that is drawn again lies over the one that tied."""
    table = seated(board, board.game, me)
    places = list(table.places)
    for plays in drew.rounds:
        again = NOTHING if plays is drew.rounds[0] else Words("drew again", "faint")
        for play in plays:
            laid = (*places[play.seat].laid, *play.cards)[-MOST_LAID:]
            places[play.seat] = replace(places[play.seat], laid=laid, caption=again)
    places[drew.dealer] = replace(
        places[drew.dealer], mark=Mark.BEST, caption=Words("deals", "turn")
    )
    return replace(table, places=tuple(places), stage="the draw", middle="The highest card deals")


def in_hand(board: Board, game: Game, hand: Hand, me: int | None, *, swept: bool) -> Tableau:
    """A hand in play. A trick that is taken stays until it is `swept`, or someone leads."""
    table = seated(board, game, me)
    narrator = Narrator(board.names, me)
    trick = hand.trick
    if trick is None and hand.tricks and not swept:
        trick = hand.tricks[-1]
    places = list(table.places)
    places[hand.dealer] = replace(places[hand.dealer], dealer=True)
    for seat in hand.order:
        on_turn = seat == hand.turn and hand.phase is not Phase.SHOWDOWN
        place = replace(places[seat], on_turn=on_turn, hidden=0 if seat == me else hand.left)
        places[seat] = _with_cards(place, seat, hand, trick)
    return replace(
        table,
        places=tuple(places),
        stage=_stage(hand, trick),
        middle=_middle(hand, trick, narrator),
        foot=(_foot(board, hand, trick, narrator),),
    )


def _with_cards(place: Place, seat: int, hand: Hand, trick: Trick | None) -> Place:
    if trick:
        if play := next((play for play in trick.plays if play.seat == seat), None):
            mark = Mark.BEST if play is trick.best else Mark.PLAIN
            caption = _caption(play, trick, taken=hand.trick is None)
            return replace(place, laid=play.cards, mark=mark, caption=caption)
        return replace(place, laid=(Blank.SLOT,) * len(hand.to_beat)) if place.on_turn else place
    if hand.phase is Phase.SHOWDOWN:
        return replace(place, laid=(Blank.BACK,))
    if place.on_turn:
        to_do = "to swap" if hand.phase is Phase.EXCHANGE else "to lead"
        return replace(place, laid=(Blank.SLOT,), caption=Words(to_do, "turn"))
    count = next((one.count for one in hand.exchanges if one.seat == seat), None)
    if count is None or hand.tricks:
        return place
    caption = Words(f"swapped {count}" if count else "kept all", "faint")
    return replace(place, laid=(Blank.BACK,) * min(count, MOST_LAID), caption=caption)


def _caption(play: Play, trick: Trick, *, taken: bool) -> Words:
    if play is trick.best:
        return Words("took it", "plate") if taken else Words("to beat", "turn")
    if play is trick.plays[0]:
        return Words("led", "faint")
    return Words("covered" if play in _covers(trick) else "played low", "faint")


def _covers(trick: Trick) -> list[Play]:
    """The lead, and then each play that was the best when it was made."""
    lead, *others = trick.plays
    so_far = Trick((lead,), lead)
    found = [lead]
    for play in others:
        so_far = so_far.add(play)
        if so_far.best is play:
            found.append(play)
    return found


def _stage(hand: Hand, trick: Trick | None) -> str:
    if hand.phase is Phase.EXCHANGE:
        return f"the exchange · {hand.stock} in the stock"
    if trick is None and hand.phase is Phase.SHOWDOWN:
        return "the last trick"
    is_taken = trick is not None and hand.trick is None
    number = len(hand.tricks) if is_taken else len(hand.tricks) + 1
    return f"trick {number}"


def _middle(hand: Hand, trick: Trick | None, narrator: Narrator) -> str:
    if hand.trick:
        return f"{show_ranks(hand.to_beat)} to beat"
    if trick:
        return f"{narrator.who(trick.best.seat)} took the trick"
    if hand.phase is Phase.SHOWDOWN:
        return "The highest card loses"
    if hand.phase is Phase.EXCHANGE:
        return "Each player may swap cards"
    return f"{count_cards(hand.left)} each"


def _foot(board: Board, hand: Hand, trick: Trick | None, narrator: Narrator) -> str:
    if trick and [ranks(play.cards) for play in _covers(trick)].count(ranks(trick.best.cards)) > 1:
        return "of equal plays, the later wins"
    earlier = [one for one in hand.tricks if one is not trick]
    if earlier:
        best = earlier[-1].best
        return f"previous trick: {narrator.who(best.seat)}, with {show(best.cards)}"
    if previous := next((one for one in board.closed if one.number == hand.number - 1), None):
        lost = losers(previous.showdown)
        who = narrator.who(*(play.seat for play in lost))
        return f"previous hand: {who} lost with {show(play.cards[0] for play in lost)}"
    if folded := next((one for one in board.folds if one.number == hand.number - 1), None):
        return f"previous hand: {narrator.who(folded.seat)} folded"
    return ""


def turning_over(board: Board, closed: Closed, me: int | None, turned: int) -> Tableau:
    """The last trick, with only the first `turned` cards showing. Nothing has been scored."""
    table = in_hand(board, closed.layout.game, closed.layout.hand, me, swept=True)
    places = list(table.places)
    shown = closed.showdown.plays[:turned]
    highest = max((rank(play.cards[0]) for play in shown), default=None)
    for play in shown:
        places[play.seat] = replace(places[play.seat], laid=play.cards)
        if rank(play.cards[0]) == highest:
            caption = Words("highest", "bad")
            places[play.seat] = replace(places[play.seat], mark=Mark.LOSING, caption=caption)
    return replace(table, places=tuple(places), foot=())


def at_showdown(board: Board, closed: Closed, me: int | None, scored: float = 1) -> Tableau:
    """The last trick, face up. As `scored` goes from 0 to 1, the losing cards go to their piles."""
    table = turning_over(board, closed, me, len(closed.showdown.plays))
    narrator = Narrator(board.names, me)
    lost = losers(closed.showdown)
    cost = closed.cost
    places = list(table.places)
    for play in lost:
        place = places[play.seat]
        places[play.seat] = replace(
            place,
            score=place.score + round(cost * scored),
            pile=place.pile + play.cards,
            arriving=1 - scored,
            caption=Words(f"loses +{cost}", "bad"),
        )
    out = closed.put_out
    is_an_occasion = bool(out) and scored == 1
    if is_an_occasion:
        for seat in out:
            places[seat] = replace(places[seat], out=True)
    return replace(
        table,
        places=tuple(places),
        middle=f"{narrator.says([play.seat for play in lost], 'loses', 'lose')} the hand",
        banner=f"{narrator.says(out, 'is', 'are')} out!" if is_an_occasion else "",
        foot=_why(closed, narrator),
    )


def at_fold(board: Board, folded: Folded, me: int | None) -> Tableau:
    """A folded hand, which has no last trick and shows no cards."""
    table = seated(board, folded.after, me)
    narrator = Narrator(board.names, me)
    places = list(table.places)
    places[folded.seat] = replace(places[folded.seat], caption=Words(f"folds +{FOLD_COST}", "bad"))
    out = folded.put_out
    return replace(
        table,
        places=tuple(places),
        middle=f"{narrator.says([folded.seat], 'folds', 'fold')} the hand",
        banner=f"{narrator.says(out, 'is', 'are')} out!" if out else "",
        foot=("a fold costs as much as an ace",),
    )


def _why(closed: Closed, narrator: Narrator) -> tuple[str, ...]:
    """The rule behind a result that a newcomer might query."""
    if len(losers(closed.showdown)) > 1:
        tie = "a tie: each of them scores"
        deals = f"{narrator.who(closed.after.dealer)} showed last, so will deal"
        return (tie,) if closed.after.winners else (f"{tie}; {deals}", tie)
    if any(closed.after.scores[seat] >= OUT_AT for seat in closed.layout.game.live):
        return (f"{OUT_AT} points puts a player out",)
    return ()


def face_up(table: Tableau, holdings: Sequence[Cards]) -> Tableau:
    """The table with every player's hand showing."""
    pairs = zip(table.places, holdings, strict=True)
    places = (replace(place, hidden=0, holding=held) for place, held in pairs)
    return replace(table, places=tuple(places))


def of_layout(board: Board, layout: Layout, me: int | None = None) -> Tableau:
    """One moment of a hand that is over, with every card showing."""
    table = in_hand(board, layout.game, layout.hand, me, swept=False)
    return face_up(table, layout.holdings)
