"""Menus and forms as values, and the Asker through which a front end shows them."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Final, Generic, NamedTuple, Protocol, TypeVar

from fichead_net.seat.view import Controls, Show, Stopped
from fichead_net.store.settings import Settings
from fichead_net.text import BadNameError, tidy_name

T = TypeVar("T")
V = TypeVar("V")


class Refusal(Exception):
    """Something that was asked for will not be done. The message says why."""


class Quit(Exception):
    """The person wants to leave the whole program, or their input has ended."""


class Back(Enum):
    """The outcome of a form or a page that was left with nothing chosen."""

    BACK = auto()


BACK: Final = Back.BACK


@dataclass(eq=False)
class Text:
    """A line that is typed into a form. It starts as a suggestion."""

    value: str = ""
    secret: bool = False

    def as_name(self) -> str:
        """The text as a tidied player's name. Raises Refusal."""
        try:
            return tidy_name(self.value)
        except BadNameError as error:
            raise Refusal(str(error)) from None


@dataclass(frozen=True)
class Row(Generic[T]):
    """One line of a menu: something to choose, a value to pick, or text to type."""

    label: str
    outcome: T | None = None  # what choosing the row gives
    value: str = ""
    # Each value that can be picked, and the function that picks it, which may return an outcome.
    choices: Mapping[str, Callable[[], T | None]] = field(default_factory=dict)
    text: Text | None = None
    about: str = ""
    action: Callable[[], T] | None = None  # computes the outcome when chosen, and may raise Refusal
    name: str = ""  # needed only where labels can change or repeat
    word: str = ""  # one that chooses it in plain mode
    occasional: bool = False  # plain mode lists it last, so that the other numbers never change

    @property
    def can_be_chosen(self) -> bool:
        return self.outcome is not None or self.action is not None

    @property
    def identity(self) -> str:
        return self.name or self.label

    def choose(self) -> T | None:
        """Give its outcome or, if it has none, pick its next value. Raises Refusal."""
        if self.action:
            return self.action()
        return self.step(1) if self.outcome is None and self.choices else self.outcome

    def step(self, by: int) -> T | None:
        """Pick the value that is `by` places along."""
        return self.choices[cycle(list(self.choices), self.value, by)]()


class Pick(Generic[V]):
    """One of a few values, which a row of a form changes."""

    def __init__(self, values: Iterable[V], value: V, spell: Callable[[V], str] = str) -> None:
        self.values = list(values)
        self.value = value
        self._spell = spell

    def row(self, label: str, about: str = "", outcome: T | None = None) -> Row[T]:
        choices = {self._spell(one): partial(setattr, self, "value", one) for one in self.values}
        return Row(label, outcome, self._spell(self.value), choices, about=about)


@dataclass
class Cursor:
    """The row that a menu is on. Whoever shows a menu more than once keeps it."""

    at: str | None = None  # a row's identity. If there is no such row, it is on the first


class Intro(NamedTuple):
    """The words above a form."""

    headline: str
    sentence: str


@dataclass
class Form(Generic[T]):
    """A menu or a form. Its outcome is that of a row, or else what `submit` makes of them all.

    Either may raise Refusal, which is shown, and then the form is asked again.
    """

    heading: str  # empty for the start menu
    rows: Callable[[], Sequence[Row[T]]]  # asked for afresh each time, since they come and go
    submit: Callable[[], T] | None = None
    answer: Text | None = None  # the one line that it is mainly there to get, if there is one
    intro: Intro | None = None
    note: str = ""  # shown for any row that has no `about`
    problem: str = ""
    way_out: str = "back"
    ticking: bool = False  # whether rows appear with time alone
    cursor: Cursor = field(default_factory=Cursor)


Start = Callable[[Show], Awaitable[Controls]]
"""Reaches a table, whose updates then go to the given front end."""


class Asker(Protocol):
    """A front end, as a flow uses it."""

    async def ask(self, form: Form[T | Back]) -> T | None:
        """Show a form until it has an outcome. None if the person backs out. Raises Quit."""

    async def attend(self, start: Start) -> Stopped:
        """Show a table until the person leaves it."""


class Preferences(Protocol):
    """Where one person's settings are kept. It need not be a file."""

    @property
    def settings(self) -> Settings: ...

    @property
    def problem(self) -> str:
        """Why they could not be read, if they could not."""

    def save(self, settings: Settings) -> None: ...


def cycle(options: Sequence[T], now: T, by: int) -> T:
    """The option that is `by` places along, going round.

    >>> cycle("abc", "a", -1)
    'c'
    """
    at = options.index(now) if now in options else 0
    return options[(at + by) % len(options)]


def on_or_off(chosen: object) -> str:
    return "on" if chosen else "off"
