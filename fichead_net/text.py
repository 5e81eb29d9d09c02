"""What people type, made safe to show: names, chat, and anything else from the far end."""

import re
import unicodedata
from collections.abc import Iterable

MAX_NAME = 24
MAX_CHAT = 200
CHAT_TOO_LONG = f"That was not sent: a chat line can have {MAX_CHAT} characters at most."

_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji need them
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


class BadNameError(ValueError):
    """The message says what would do instead."""


def as_text(raw: str) -> str:
    """One line that cannot move the cursor, change colours or reverse what follows it."""
    return raw if raw.isprintable() else "".join(map(_disarm, raw))


def _disarm(char: str) -> str:
    if char in "\t\r\n":
        return " "
    if char < " ":
        return "^" + chr(ord(char) + 64)
    unsafe = unicodedata.category(char) in _UNSAFE and char not in _JOINERS
    return "\ufffd" if unsafe else char


def tidy_name(raw: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(as_text(raw).split()))
    if not any(unicodedata.category(char)[0] in "LNPS" for char in name):
        raise BadNameError("A name needs at least one letter. Choose another with --name.")
    if len(name) > MAX_NAME:
        raise BadNameError(f"A name can have {MAX_NAME} characters at most. Choose a shorter one.")
    return name


def name_key(name: str) -> str:
    """Equal for names that people would take for the same."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if not char.isspace() and char not in _JOINERS)


def distinct_name(name: str, taken: Iterable[str]) -> str:
    keys = set(map(name_key, taken))
    found, number = name, 1
    while name_key(found) in keys:
        number += 1
        found = f"{name[: MAX_NAME - 3].rstrip()} {number}"
    return found


def as_keyword(typed: str) -> str:
    """So that "Must Cover" and "must_cover" both name must-cover."""
    return re.sub(r"[\s_]+", "-", typed.strip().lower())


def listing(names: Iterable[str]) -> str:
    """As in speech: "Ann, Bob and Col"."""
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last
