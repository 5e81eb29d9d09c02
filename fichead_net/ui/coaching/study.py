"""A review or a round of practice: some mistakes to go through, and what is said of each."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from fichead_net.career.mistakes import Decision, Mistake
from fichead_net.reports.narrator import Narrator, Spell
from fichead_net.rules.cards import Cards, count_cards, show_ranks
from fichead_net.rules.house import MEANINGS
from fichead_net.rules.situation import Situation
from fichead_net.ui.coaching import advice
from fichead_net.ui.coaching.second_try import is_right, verdict

NO_MISTAKE = "The coach found no costly decision in these hands. Well played."
NO_CHOICE = "There is nothing to review: you made no move of your own in a finished hand."
NO_PUZZLE = (
    "There is nothing to practise yet. Practice comes from your own games, where you "
    "missed a move that was clearly best. Play a few, and come back."
)
MORE_PUZZLES = "Each round is drawn afresh from your latest games, so come back for more."


class StudyKind(Enum):
    """A kind of study. A review shows each answer at once, and practice holds it back."""

    REVIEW = "review"
    PRACTICE = "practice"


class Study:
    """Where someone has got to in a list of mistakes, which is never empty."""

    def __init__(
        self,
        kind: StudyKind,
        found: Sequence[Mistake],
        to_come: Callable[[], int | None] = lambda: 0,
    ) -> None:
        """`to_come` says how many more will be added, once that is known."""
        self.kind = kind
        self._to_come = to_come
        self._found = list(found)
        self._at = 0
        self._answered = set(range(len(found))) if kind is StudyKind.REVIEW else set()
        self._tries: dict[int, Cards] = {}
        self._right: dict[int, bool] = {}  # at the first try, and before the answer was shown
        self.is_over = False

    @property
    def mistake(self) -> Mistake:
        return self._found[self._at]

    @property
    def is_answered(self) -> bool:
        """Whether the better move may be shown."""
        return self._at in self._answered

    @property
    def has_others(self) -> bool:
        return len(self._found) > 1 or self._to_come() != 0

    @property
    def number(self) -> str:
        to_come = self._to_come()
        of_all = "" if to_come is None else f" of {len(self._found) + to_come}"
        return f"{self._at + 1}{of_all}"

    @property
    def origin(self) -> str:
        mistake = self.mistake
        hand = f"hand {mistake.decision.closed.number}"
        return f"{hand} on {mistake.date:%d %b %Y}" if mistake.date else hand

    def turn(self, by: int) -> None:
        """Go to a later or an earlier mistake. A review goes round, but practice has an end."""
        if self.kind is StudyKind.PRACTICE and not 0 <= self._at + by < len(self._found):
            self.is_over = by > 0
        else:
            self._at = (self._at + by) % len(self._found)

    def go_on_to(self, mistake: Mistake) -> None:
        """Add one more, for someone who has turned past the last."""
        self._found.append(mistake)
        self._at += 1
        self.is_over = False

    @property
    def is_at_the_end(self) -> bool:
        is_last = self._at == len(self._found) - 1 and self._to_come() == 0
        return self.kind is StudyKind.PRACTICE and is_last

    @property
    def score(self) -> str:
        """How a round of practice went. Empty for a review, or if nothing was tried."""
        if self.kind is StudyKind.REVIEW or not (self.is_over or self._right):
            return ""
        right = sum(self._right.values())
        return f"You found {right} of {len(self._found)} at the first try."

    def show_answer(self) -> None:
        self._right.setdefault(self._at, False)
        self._answered.add(self._at)

    def note_try(self, first_move: Cards | None) -> None:
        """Note the first move of a try. It is None if the try was left before that."""
        if first_move is not None:
            self._tries[self._at] = first_move
            self._right.setdefault(self._at, is_right(self.mistake, first_move))

    def comment(self) -> list[str]:
        """The coach's correction once it may be shown; until then, the question or a verdict."""
        mistake = self.mistake
        situation = mistake.decision.situation
        if self.is_answered:
            better, odds = advice.correction(situation, mistake.regret)
            return [f"You {advice.done(situation, mistake.regret.made.move)}. {better}", odds]
        tried = self._tries.get(self._at)
        if tried is None:
            return [f"One move is clearly best here. {_question(situation)}"]
        return [f"This time you {advice.done(situation, tried)}. {verdict(mistake, tried)}"]


def _question(situation: Situation) -> str:
    if situation.exchanging:
        return "Which cards would you swap, if any?"
    return f"What would you {'play' if situation.hand.trick else 'lead'}?"


def seen_earlier(decision: Decision, spell: Spell = show_ranks) -> list[str]:
    """What the player had seen of this hand, and is no longer on the table."""
    situation = decision.situation
    who = Narrator(decision.names, decision.seat).who
    lines = [f"House rule {rule}: {MEANINGS[rule]}." for rule in situation.game.rules]
    swaps = []
    for exchange in situation.hand.exchanges:
        is_mine = exchange.seat == decision.seat
        cards = spell(situation.discarded) if is_mine else count_cards(exchange.count)
        did = f"swapped {cards}" if exchange.count else "kept every card"
        swaps.append(f"{who(exchange.seat)} {did}.")
    if swaps:
        lines.append(" ".join(swaps))
    for number, trick in enumerate(situation.hand.tricks, 1):
        plays = ", ".join(f"{who(play.seat)} {spell(play.cards)}" for play in trick.plays)
        lines.append(f"Trick {number}: {plays}.")
    return lines


class Attempt(NamedTuple):
    """A mistake to try again. `move` is None if it is still to be chosen."""

    mistake: Mistake
    move: Cards | None
