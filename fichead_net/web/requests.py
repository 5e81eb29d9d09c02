"""What a browser may send. Each is the JSON body of a POST."""

from enum import StrEnum
from typing import Annotated

from msgspec import DecodeError, Meta, Struct

NOT_A_REQUEST = (DecodeError, UnicodeError, RecursionError)  # what decoding one may raise

Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Word = Annotated[str, Meta(max_length=100)]


class Sheet(StrEnum):
    """What can be opened over the table."""

    NONE = ""
    MENU = "menu"
    RULES = "rules"
    LOG = "log"


class Do(StrEnum):
    """What a tap means."""

    MOVE = "move"  # the cards that are picked
    KEEP = "keep"
    LOWEST = "lowest"
    WHY = "why"  # why the card named cannot be played
    HINT = "hint"
    SAY = "say"
    CHOOSE = "choose"  # the row or the answer named
    SUBMIT = "submit"  # a form
    BACK = "back"  # from a form or a question
    PICK = "pick"  # a value for the row named
    NOT_ME = "not-me"  # once a visit has ended
    JOIN = "join"  # again, once a visit has ended


class Request(Struct, frozen=True, kw_only=True):
    """Who is asking."""

    token: Token
    password: Word = ""
    was_typed: bool = False  # if not, the password came from the address
    secret: Word = ""  # of the host's view

    def __repr__(self) -> str:
        return f"{type(self).__name__}(<private>)"


class Poll(Request, frozen=True, kw_only=True):
    """Asks for the drawing, as soon as it is not the version that the page has."""

    since: Word = ""
    sheet: Sheet = Sheet.NONE
    table_view: bool = False


class Tap(Request, frozen=True, kw_only=True):
    """A button, with all that was picked and typed when it was pressed."""

    id: Token
    do: Do
    name: Word = ""
    text: str = ""
    cards: Annotated[tuple[Annotated[int, Meta(ge=0, le=51)], ...], Meta(max_length=52)] = ()
    turn: Word = ""  # the id of the turn that the page was showing
