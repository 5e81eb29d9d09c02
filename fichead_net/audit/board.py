"""All that the records so far make public, and the changes to it that both deals share."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit.news import Closed, Exchanged, Finding, News, Noted, Played, TrickWon
from fichead_net.fairness.commitments import is_link
from fichead_net.rules.cards import Cards
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Hand, Phase
from fichead_net.rules.layout import Layout
from fichead_net.transcript.entries import Act, Commit, Declaration, Entry, Opening


class Stage(Enum):
    """What the next record must bring."""

    ROSTER = auto()
    DRAW = auto()
    SHUFFLE = auto()
    LOCK = auto()
    KEYS = auto()
    MOVE = auto()
    CLOSE = auto()
    END = auto()
    OVER = auto()


class Fault(Exception):
    """A check failed. The text names who is to blame, where the records show it."""

    def __init__(self, hand: int | None, text: str, seat: int | None = None) -> None:
        super().__init__(f"Hand {hand} failed: {text}" if hand else f"A check failed: {text}")
        self.hand = hand
        self.seat = seat  # set only for a cheat that the table could not have refused


class Altered(Fault):
    """A fault that anyone with the file could have made, so it is evidence against no one."""


class Refusal(Exception):
    """An entry that no honest table would record. The text completes "the host ..."."""


class Deal(Protocol):
    """The seam between the two deals. Each also holds what it has learnt of the hand in play."""

    def begin(self, board: "Board") -> "Board":
        """The board as the next shuffle starts."""

    def take(self, board: "Board", entry: Entry) -> "Board":
        """The board after an entry that is the table's own word."""

    def act(self, board: "Board", seat: int, act: Act) -> "Board": ...

    def declare(self, board: "Board", seat: int, declaration: Declaration) -> "Board": ...


class Step(Struct, frozen=True):
    """One seat's exchange or play."""

    seat: int
    cards: Cards  # empty for a discard, which is secret until the close
    stand_in: bool


class Board(Struct, frozen=True):
    opening: Opening
    table_id: bytes
    head: bytes  # the hash of the last record
    deal: Deal
    game: Game
    hand: Hand  # between hands, the one to come
    count: int = 1
    stage: Stage = Stage.ROSTER
    waiting_for: tuple[int, ...] = ()
    players: tuple[Commit, ...] = ()
    names: tuple[str, ...] = ()  # safe to show
    mark: Cards = ()
    closing_mark: Cards = ()
    shuffle: int = 0
    seed: bytes = b""
    steps: tuple[Step, ...] = ()
    leaving: tuple[int, ...] = ()  # resigned, dropped or forfeited
    closed: tuple[Closed, ...] = ()
    findings: tuple[Finding, ...] = ()
    news: tuple[News, ...] = ()  # from the last record alone

    @property
    def hand_number(self) -> int | None:
        outside = self.stage in (Stage.ROSTER, Stage.DRAW, Stage.END, Stage.OVER)
        return None if outside else self.hand.number

    @property
    def turn(self) -> tuple[int, int]:
        """Tells one turn from every other in the game."""
        return self.shuffle, len(self.steps)

    def expect(self, stage: Stage, seat: int | None = None) -> None:
        if self.stage is not stage:
            raise Refusal("recorded a step at a time when it was not due")
        if seat is not None and seat not in self.waiting_for:
            name = self.names[seat] if seat < len(self.names) else "no one"
            raise Refusal(f"recorded a step for {name} out of turn")

    def check_links(self, links: Sequence[bytes | None], *, may_lack: bool = False) -> None:
        if len(links) != len(self.players):
            raise Refusal("recorded the wrong number of shares of the shuffle")
        for seat, (link, player) in enumerate(zip(links, self.players, strict=True)):
            due = seat in self.waiting_for
            if link is None and due and not may_lack:
                raise Refusal(f"left out {self.names[seat]}'s share of the shuffle")
            if link is not None and not (due and is_link(link, self.shuffle, player.tip)):
                raise Refusal(f"used a share of the shuffle that is not {self.names[seat]}'s")

    def check_own_link(self, link: bytes) -> None:
        if not is_link(link, self.shuffle, self.opening.tip):
            raise Refusal("changed its own share of the shuffle after promising it")

    def resign(self, seat: int, *, between_hands: bool) -> "Board":
        """The seat is out at the close. Were it out at once, the host could time the record so as
        to choose between two decks, or to undo a lost hand. So only a game's end comes early."""
        board = replace(self, leaving=(*self.leaving, seat)).note(f"{self.names[seat]} resigned.")
        game = board.game.put_out(board.leaving)
        return board.next_shuffle(game) if between_hands and game.winners else board

    def tell(self, *news: News) -> "Board":
        return replace(self, news=self.news + news)

    def note(self, text: str, *, doubt: bool = False) -> "Board":
        finding = Finding(self.hand_number, text, doubt)
        return replace(self, findings=(*self.findings, finding)).tell(Noted(finding))

    def await_move(self) -> "Board":
        if self.hand.phase is Phase.SHOWDOWN:
            return replace(self, stage=Stage.CLOSE, waiting_for=())
        return replace(self, stage=Stage.MOVE, waiting_for=(self.hand.turn,))

    def exchange(self, count: int, stand_in: bool) -> "Board":
        seat = self.hand.turn
        news = Exchanged(seat, count, stand_in)
        return self._moved(self.hand.exchange(count), Step(seat, (), stand_in), news)

    def play(self, cards: Cards, stand_in: bool) -> "Board":
        seat, hand = self.hand.turn, self.hand.play(cards)
        trick = hand.trick or hand.tricks[-1]
        won = () if hand.trick else (TrickWon(trick),)
        return self._moved(
            hand, Step(seat, cards, stand_in), Played(seat, cards, stand_in, trick), *won
        )

    def _moved(self, hand: Hand, step: Step, *news: News) -> "Board":
        findings = self.findings
        if step.stand_in:
            did = "played" if step.cards else "exchanged"
            text = f"The stand-in {did} for {self.names[step.seat]}."
            findings = (*findings, Finding(hand.number, text))
        steps = (*self.steps, step)
        return replace(self, hand=hand, steps=steps, findings=findings, news=news).await_move()

    def close(self, layout: Layout, moves: Sequence[Cards]) -> "Board":
        showdown = layout.showdown()
        after = self.game.score(showdown, self.leaving)
        proven = not any(found.doubt and found.hand == self.hand.number for found in self.findings)
        closed = Closed(layout, tuple(moves), showdown, after, proven)
        return replace(self, closed=(*self.closed, closed)).tell(closed).next_shuffle(after)

    def next_shuffle(self, game: Game) -> "Board":
        if game.winners:
            return replace(self, game=game, stage=Stage.END, waiting_for=())
        board = replace(self, game=game, hand=game.deal(), shuffle=self.shuffle + 1, steps=())
        return self.deal.begin(board)
