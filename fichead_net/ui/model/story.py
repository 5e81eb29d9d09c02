"""The log of play. It is built from the Board, so it is complete even for a latecomer."""

from collections.abc import Iterator, Sequence

from fichead_net.board.board import Board
from fichead_net.board.findings import Code
from fichead_net.board.news import Ended, Exchanged, Folded, HandResult, Played, TrickWon
from fichead_net.reports import explanations
from fichead_net.reports.narrator import Narrator
from fichead_net.rules.cards import show
from fichead_net.rules.hand import Hand, Trick
from fichead_net.ui.model.words import Words


class Story:
    """One game, as one seat is told it. Each hand that has closed is put into words only once."""

    def __init__(self, names: Sequence[str], me: int | None) -> None:
        self._me = me
        self._narrator = Narrator(names, me)
        self._hands: list[list[Words]] = []
        self._told: tuple[Board, bool, list[Words]] | None = None

    def entries(self, board: Board, *, in_suspense: bool = False) -> list[Words]:
        """The log. The last hand's result is left out while it is `in_suspense`."""
        if self._told is None or self._told[0] is not board or self._told[1] != in_suspense:
            self._told = board, in_suspense, list(self._tell(board, in_suspense))
        return self._told[2]

    def _tell(self, board: Board, in_suspense: bool) -> Iterator[Words]:
        results = board.results
        for result in results[len(self._hands) :]:
            self._hands.append([*self._play(result.hand, _stood_in(result)), *self._result(result)])
        for result, entries in zip(results, self._hands, strict=False):
            if in_suspense and result is results[-1]:
                yield from self._play(result.hand, _stood_in(result))
                return
            yield from entries
            yield from _findings(board, result.number, with_stand_ins=True)
            yield Words("")
        if board.is_dealt:
            yield from self._play(board.hand, [step.stand_in for step in board.steps])
        yield from _findings(board, len(results) + 1, with_stand_ins=False)
        if board.game.winners:
            yield from (Words(line, "strong") for line in self._narrator.tell(Ended(board.game)))

    def _play(self, hand: Hand, stood_in: Sequence[bool]) -> Iterator[Words]:
        """One hand's play, with the stand-in's moves marked."""
        yield Words(self._narrator.deal(hand), "strong")
        for news in _news_of(hand, iter(stood_in)):
            style = "note" if isinstance(news, TrickWon) else ""
            yield from (Words(line, style) for line in self._narrator.tell(news))

    def _result(self, closed: HandResult) -> Iterator[Words]:
        if isinstance(closed, Folded):
            yield Words(self._narrator.loss(closed), "strong")
            return
        if self._me is not None and (discards := closed.layout.discards[self._me]):
            drawn = sorted(closed.layout.drawn(self._me))
            yield Words(f"You had swapped {show(discards)} for {show(drawn)}.", "faint")
        last_cards, loss = self._narrator.tell(closed)
        yield Words(last_cards)
        yield Words(loss, "strong")


def _stood_in(result: HandResult) -> Sequence[bool]:
    return () if isinstance(result, Folded) else result.stood_in


def _news_of(hand: Hand, by_stand_in: Iterator[bool]) -> Iterator[Exchanged | Played | TrickWon]:
    for exchange in hand.exchanges:
        yield Exchanged(exchange.seat, exchange.count, next(by_stand_in, False))
    for trick in hand.tricks_so_far:
        so_far: Trick | None = None
        for play in trick.plays:
            so_far = so_far.add(play) if so_far else Trick((play,), play)
            yield Played(play.seat, play.cards, next(by_stand_in, False), so_far)
        if trick is not hand.trick:
            yield TrickWon(trick)


def _findings(board: Board, hand: int, *, with_stand_ins: bool) -> list[Words]:
    notes = [
        explanations.note(finding, board.names)
        for finding in board.findings
        if finding.hand == hand and (with_stand_ins or finding.code is not Code.STAND_IN)
    ]
    return [Words(note, "doubt") for note in dict.fromkeys(notes)]  # each once, in order
