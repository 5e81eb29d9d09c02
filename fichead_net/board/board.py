"""What anyone standing at the table can see: who plays, the scores, the trick, whose turn.

There is no key or hash here, so the lesson plays on a Board as a real game does. What proves a
Board true is the History around it.
"""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.board.findings import (
    Code,
    Fault,
    Finding,
    InvalidEntry,
    OnTrust,
    SeatCheated,
    Unsigned,
)
from fichead_net.board.news import (
    Closed,
    Exchanged,
    Folded,
    HandResult,
    News,
    Noted,
    Played,
    TrickWon,
)
from fichead_net.rules.cards import Cards
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Hand, Phase
from fichead_net.rules.layout import Layout

TurnId = tuple[int, int]
"""Tells one turn from every other in a game: the shuffle, and the moves made since it."""


class Stage(Enum):
    """What the next record must bring."""

    DRAW = auto()
    SHUFFLE = auto()  # open deal only
    LOCK = auto()  # blind deal only
    KEYS = auto()  # blind deal only
    MOVE = auto()
    CLOSE = auto()
    END = auto()
    OVER = auto()
    CALLED_OFF = auto()

    @property
    def is_slow(self) -> bool:
        """Whether the next record can take long enough to check for a person to notice."""
        return self in (Stage.LOCK, Stage.CLOSE)


_OUTSIDE_A_HAND = (Stage.DRAW, Stage.END, Stage.OVER, Stage.CALLED_OFF)


class Step(Struct, frozen=True):
    """One seat's exchange or play."""

    seat: int
    cards: Cards  # empty for a discard, which is secret until the close
    stand_in: bool


class Board(Struct, frozen=True, kw_only=True):
    """One moment of a game. Each method gives a later moment, and leaves this one as it is."""

    # These last the whole game.
    names: tuple[str, ...]  # by seat: safe to show, and no two look alike
    bots: frozenset[int]
    hosted: frozenset[int] = frozenset()  # bots and the host's guests: the host has their keys
    game: Game
    leaving: tuple[int, ...] = ()  # resigned, dropped or forfeited
    held: frozenset[int] = frozenset()  # blind deal: the table plays these until they lock again
    closed: tuple[Closed, ...] = ()
    folds: tuple[Folded, ...] = ()
    findings: tuple[Finding, ...] = ()
    on_trust: tuple[OnTrust, ...] = ()  # the steps that only the host's word supports
    stood_in: tuple[int, ...] = ()  # a seat for each stand-in's move, unless it was held or leaving

    called_off_in_play: bool = False  # whether cards had been dealt when it was called off

    # These start afresh with each shuffle.
    shuffle: int = 0  # 0 is the draw for first dealer
    hand: Hand  # between hands, the one to come
    steps: tuple[Step, ...] = ()

    # These start afresh with each record.
    stage: Stage = Stage.DRAW
    waiting_for: tuple[int, ...]
    news: tuple[News, ...] = ()

    @classmethod
    def start(cls, names: tuple[str, ...], bots: frozenset[int], game: Game) -> "Board":
        """The board with everyone seated, and no card dealt."""
        return cls(names=names, bots=bots, game=game, hand=game.deal(), waiting_for=game.live)

    @property
    def hand_number(self) -> int | None:
        """The number of the hand in play. None before the first and after the last."""
        return None if self.stage in _OUTSIDE_A_HAND else self.hand.number

    @property
    def turn_id(self) -> TurnId:
        return self.shuffle, len(self.steps)

    @property
    def is_dealt(self) -> bool:
        """Whether the cards of `hand` have been dealt."""
        if self.stage is Stage.KEYS:  # keys are given for the deal, and again for each draw
            return bool(self.steps)
        return self.stage in (Stage.MOVE, Stage.CLOSE)

    @property
    def has_ended(self) -> bool:
        """Whether the last record has been made, with a winner or without."""
        return self.stage is Stage.OVER or self.stage is Stage.CALLED_OFF

    @property
    def results(self) -> list[HandResult]:
        """Every hand that is over, closed or folded, in order."""
        hands: list[HandResult] = [*self.closed, *self.folds]
        return sorted(hands, key=lambda hand: hand.number)

    @property
    def hosts_guests(self) -> list[int]:
        """The seats of people who play through the host's computer. Format 1 marks none."""
        return sorted(self.hosted - self.bots)

    def is_move_of(self, seat: int | None) -> bool:
        return self.stage is Stage.MOVE and self.hand.turn == seat

    def may_resign(self, seat: int) -> bool:
        """Whether a seat may resign: it must still be in, and the draw must be made."""
        return self.is_in(seat) and self.hand_number is not None

    def standings(self) -> list[int]:
        """The seats, the best placed first."""
        return sorted(range(len(self.names)), key=self._standing)

    def places(self) -> tuple[int | None, ...]:
        """Each seat's place, from 1. Equals share one, and one who is still in has none yet."""
        standings = [self._standing(seat) for seat in range(len(self.names))]
        return tuple(
            1 + sum(other < standing for other in standings)
            if self.game.winners or not self.is_in(seat)
            else None
            for seat, standing in enumerate(standings)
        )

    def is_in(self, seat: int) -> bool:
        """Whether a seat is still playing to win."""
        return seat in self.game.live and seat not in self.leaving

    def _standing(self, seat: int) -> tuple[bool, bool, int, bool, int]:
        """A key by which the better seat sorts first."""
        if seat in self.game.winners:
            return False, False, 0, False, 0
        lasted = sum(seat in hand.after.live for hand in self.results)
        return True, not self.is_in(seat), -lasted, seat in self.leaving, self.game.scores[seat]

    def expect(self, stage: Stage, seat: int | None = None) -> None:
        """Raises InvalidEntry unless the game is at `stage`, and is waiting for `seat`."""
        if self.stage is not stage:
            raise InvalidEntry("recorded a step at a time when it was not due")
        if seat is not None and seat not in self.waiting_for:
            name = self.names[seat] if seat < len(self.names) else "no one"
            raise InvalidEntry(f"recorded a step for {name} out of turn")

    def awaiting(self, stage: Stage, seats: tuple[int, ...] = ()) -> "Board":
        return replace(self, stage=stage, waiting_for=seats)

    def await_move(self) -> "Board":
        """Wait for the seat on turn, or for the close if each seat is down to its last card."""
        if self.hand.phase is Phase.SHOWDOWN:
            return self.awaiting(Stage.CLOSE)
        return self.awaiting(Stage.MOVE, (self.hand.turn,))

    def tell(self, *news: News) -> "Board":
        return replace(self, news=self.news + news)

    def note(self, code: Code, seat: int | None, text: str) -> "Board":
        """Keep a finding for the audit, and tell it now."""
        board = self.note_quietly(code, seat, text)
        return board.tell(Noted(board.findings[-1]))

    def note_quietly(self, code: Code, seat: int | None, text: str) -> "Board":
        """Keep a finding for the audit, where other news already tells of it."""
        return replace(self, findings=(*self.findings, Finding(code, self.hand_number, seat, text)))

    def cheat(self, seat: int, code: Code, did: str) -> Fault:
        """The fault for a cheat found at a blind close. It blames whoever held the seat's key."""
        name = self.names[seat]
        if seat in self.held:
            return Fault(code, self.hand.number, f"the host, playing {name}'s seat, {did}.")
        if seat in self.hosted:
            return SeatCheated(code, self.hand.number, f"the host, using {name}'s key, {did}.")
        return SeatCheated(code, self.hand.number, f"{name} {did}.", seat)

    def trusting(self, seat: int, what: Unsigned) -> "Board":
        """Keep count of something done to `seat` on the host's word alone."""
        return replace(self, on_trust=(*self.on_trust, OnTrust(seat, self.hand.number, what)))

    def with_leaver(self, seat: int) -> "Board":
        """The board with this seat due to go out at the close, whatever its score."""
        if seat in self.leaving:
            return self
        return replace(self, leaving=(*self.leaving, seat))

    def exchange(self, count: int, stand_in: bool = False) -> "Board":
        """The board after the seat on turn swaps `count` cards. Raises IllegalMoveError."""
        seat = self.hand.turn
        hand = self.hand.exchange(count)
        return self._moved(hand, Step(seat, (), stand_in), Exchanged(seat, count, stand_in))

    def play(self, cards: Cards, stand_in: bool = False) -> "Board":
        """The board after the seat on turn plays `cards`. Raises IllegalMoveError."""
        seat = self.hand.turn
        hand = self.hand.play(cards)
        step = Step(seat, cards, stand_in)
        if hand.trick:
            return self._moved(hand, step, Played(seat, cards, stand_in, hand.trick))
        trick = hand.tricks[-1]
        return self._moved(hand, step, Played(seat, cards, stand_in, trick), TrickWon(trick))

    def close(self, layout: Layout, moves: Sequence[Cards]) -> "Board":
        """Score the hand, given all its cards as they lie at the showdown."""
        showdown = layout.showdown()
        after = self.game.score(showdown, self.leaving)
        # A deal that was begun again shares its number, and so its doubt, with the one before.
        in_doubt = any(found.doubt and found.hand == self.hand.number for found in self.findings)
        stood_in = tuple(step.stand_in for step in self.steps)
        closed = Closed(layout, tuple(moves), showdown, after, not in_doubt, stood_in)
        board = replace(self, closed=(*self.closed, closed))
        return board.tell(closed).next_shuffle(after)

    def fold(self, seat: int) -> "Board":
        """End the hand at the cost of `seat`, which is then held."""
        folded = Folded(seat, self.game, self.hand, self.game.fold(seat, self.leaving))
        text = f"The host says that {self.names[seat]} did not answer, and so folds the hand."
        board = self.note_quietly(Code.FOLD, seat, text).trusting(seat, Unsigned.FOLD)
        board = replace(board, folds=(*self.folds, folded), held=self.held | {seat})
        return board.tell(folded).next_shuffle(folded.after)

    def next_shuffle(self, game: Game) -> "Board":
        """Go on from `game` to another hand, or to the end if someone has won."""
        if game.winners:
            return replace(self, game=game).awaiting(Stage.END)
        held = self.held.intersection(game.live)
        board = replace(
            self, game=game, held=held, shuffle=self.shuffle + 1, hand=game.deal(), steps=()
        )
        return board.awaiting(Stage.SHUFFLE, game.live)

    def _moved(self, hand: Hand, step: Step, *news: News) -> "Board":
        board = replace(self, hand=hand, steps=(*self.steps, step), news=news)
        if step.stand_in:  # the move's own news says so, and no Noted is needed
            did = "played" if step.cards else "exchanged"
            text = f"The stand-in {did} for {self.names[step.seat]}."
            board = board.note_quietly(Code.STAND_IN, step.seat, text)
            if step.seat not in self.held and step.seat not in self.leaving:
                board = replace(board, stood_in=(*self.stood_in, step.seat))
        return board.await_move()
