"""What people type, made safe to show: names, chat, and anything else from the far end."""

import re
import unicodedata
from collections.abc import Iterable

MAX_NAME = 24
MAX_CHAT = 200
CHAT_TOO_LONG = f"That was not sent: a chat line can have {MAX_CHAT} characters at most."

_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji need them
# Unicode's categories for controls, format marks, lone surrogates, and line and paragraph breaks.
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_VISIBLE = ("L", "N", "P", "S")  # letters, numbers, punctuation and symbols
_ROOM_FOR_A_NUMBER = len(" 99")


class BadNameError(ValueError):
    """The message says what would do instead."""


def as_text(raw: str) -> str:
    """One line that cannot move the cursor, change colours or reverse what follows it.

    >>> as_text("one\\ntwo\\x1b[2J")
    'one two^[[2J'
    """
    if raw.isprintable():
        return raw
    return "".join(map(_disarm, raw))


def _disarm(char: str) -> str:
    if char in "\t\r\n":
        return " "
    if char < " ":
        return "^" + chr(ord(char) + ord("@"))  # as a terminal echoes it: ESC is ^[
    unsafe = unicodedata.category(char) in _UNSAFE and char not in _JOINERS
    return "\ufffd" if unsafe else char


def tidy_name(raw: str) -> str:
    """A name as it goes on a roster. Raises BadNameError.

    >>> tidy_name("  Mòrag   Bheag ")
    'Mòrag Bheag'
    """
    single_spaced = " ".join(as_text(raw).split())
    name = unicodedata.normalize(
        "NFC", single_spaced
    )  # macOS types an accent apart from its letter
    if not any(unicodedata.category(char).startswith(_VISIBLE) for char in name):
        raise BadNameError("A name needs at least one letter. Choose another with --name.")
    if len(name) > MAX_NAME:
        raise BadNameError(f"A name can have {MAX_NAME} characters at most. Choose a shorter one.")
    return name


def name_key(name: str) -> str:
    """Equal for names that people would take for the same."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if not char.isspace() and char not in _JOINERS)


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """`name`, with a number after it if it could be taken for one of the others.

    >>> distinct_name("ann", ["Ann", "Ann 2"])
    'ann 3'
    """
    keys = set(map(name_key, taken))
    stem = name[: MAX_NAME - _ROOM_FOR_A_NUMBER].rstrip()
    found = name
    number = 1
    while name_key(found) in keys:
        number += 1
        found = f"{stem} {number}"
    return found


def as_keyword(typed: str) -> str:
    """An option's value, however it was typed.

    >>> as_keyword("Must Cover"), as_keyword("must_cover")
    ('must-cover', 'must-cover')
    """
    return re.sub(r"[\s_]+", "-", typed.strip().lower())


def listing(names: Iterable[str]) -> str:
    """One or more names, as in speech.

    >>> listing(["Ann", "Bob", "Col"])
    'Ann, Bob and Col'
    """
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last
