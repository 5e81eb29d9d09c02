"""A review or a round of practice: some mistakes to go through, and what is said of each."""

from collections.abc import Callable, Sequence
from enum import Enum
from pathlib import Path
from random import Random

from msgspec import Struct

from fichead_net.board.board import Board
from fichead_net.career import mistakes
from fichead_net.career.mistakes import Mistake
from fichead_net.progress import Progress
from fichead_net.rules.cards import Cards
from fichead_net.seat.view import View
from fichead_net.ui.coaching import advice
from fichead_net.ui.coaching.second_try import verdict
from fichead_net.ui.intents import Refusal


class Kind(Enum):
    """A review shows each answer at once. Practice holds it back."""

    REVIEW = "review"
    PRACTICE = "practice"


class Errand(Struct, frozen=True):
    """The long work that comes before a study, and what to say of it."""

    kind: Kind
    find: Callable[[Progress], list[Mistake]]
    meanwhile: str
    if_none: str


def review(board: Board, seat: int) -> Errand:
    return Errand(
        Kind.REVIEW,
        lambda progress: mistakes.costliest(board, [seat], progress),
        meanwhile="The coach is going over your decisions",
        if_none="The coach found no costly decision of yours in this game. Well played.",
    )


def review_at_the_table(view: View) -> Errand:
    """From the view alone, so it needs no file. Raises Refusal."""
    if view.board is None or view.seat is None:
        raise Refusal("There is no game of yours here to review.")
    if view.playing:
        raise Refusal("You can review your hands once you are out, or the game is over.")
    if not view.board.closed:
        raise Refusal("No hand has been finished, so there is nothing to review.")
    return review(view.board, view.seat)


def practice(home: Path, my_name: str) -> Errand:
    return Errand(
        Kind.PRACTICE,
        lambda progress: mistakes.puzzles(home, my_name, Random(), progress),
        meanwhile="The coach is looking through your past games",
        if_none=(
            "There is nothing to practise yet. Practice comes from your own games, where you "
            "missed a move that was clearly best. Play a few, and come back."
        ),
    )


class Study:
    """Where someone has got to in a list of mistakes, which is never empty."""

    def __init__(self, kind: Kind, found: Sequence[Mistake]) -> None:
        self.kind = kind
        self._found = found
        self._at = 0
        self._answered = set(range(len(found))) if kind is Kind.REVIEW else set()
        self._tries: dict[int, Cards] = {}

    @property
    def mistake(self) -> Mistake:
        return self._found[self._at]

    @property
    def is_answered(self) -> bool:
        """Whether the better move may be shown."""
        return self._at in self._answered

    @property
    def has_others(self) -> bool:
        return len(self._found) > 1

    @property
    def place(self) -> str:
        """As in "1 of 3, hand 2"."""
        mistake = self.mistake
        place = f"{self._at + 1} of {len(self._found)}, hand {mistake.decision.closed.number}"
        return f"{place} on {mistake.date:%d %b %Y}" if mistake.date else place

    def turn(self, by: int) -> None:
        """To a later or an earlier mistake, going round."""
        self._at = (self._at + by) % len(self._found)

    def show_answer(self) -> None:
        self._answered.add(self._at)

    def note_try(self, first_move: Cards | None) -> None:
        """None if the try was left before its first move."""
        if first_move is not None:
            self._tries[self._at] = first_move

    def comment(self) -> list[str]:
        """What was played, and then what was better, why, and by how much."""
        mistake = self.mistake
        situation = mistake.decision.situation
        lines = []
        if self.is_answered:
            lines.append(f"You {advice.done(situation, mistake.regret.made.move)}.")
            lines += advice.correction(situation, mistake.regret)
        elif (tried := self._tries.get(self._at)) is not None:
            lines.append(f"This time you {advice.done(situation, tried)}.")
            lines.append(verdict(mistake, tried))
        else:
            lines.append("One move is clearly best here, and you missed it. Can you find it?")
        return lines
