"""What people type, made safe to show: names, chat, and anything else from the far end."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations

MAX_NAME = 24
MAX_CHAT = 200
CHAT_TOO_LONG = f"That was not sent: a chat line can have {MAX_CHAT} characters at most."

_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji need them
# Unicode's categories for controls, format marks, lone surrogates, and line and paragraph breaks.
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_VISIBLE = ("L", "N", "P", "S")  # letters, numbers, punctuation and symbols
_ROOM_FOR_A_NUMBER = len(" 99")
# Spaces, and what draws nothing: joiners, variation selectors, fillers and the blank of braille.
_BLANK = re.compile(
    r"[\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\ufe00-\ufe0f"
    r"\U000e0100-\U000e01ef]"
)


class BadNameError(ValueError):
    """A name will not do. The message says what would."""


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
    if not any(unicodedata.category(char).startswith(_VISIBLE) for char in _letters(name)):
        raise BadNameError("A name needs at least one letter. Choose another.")
    if len(name) > MAX_NAME:
        raise BadNameError(f"A name can have {MAX_NAME} characters at most. Choose a shorter one.")
    return name


def name_key(name: str) -> str:
    """A key that is equal for names differing only in case, spacing or look-alike letters.

    >>> name_key("Mary Ann") == name_key("mary\\N{CYRILLIC CAPITAL LETTER A}nn")
    True
    """
    folded = unicodedata.normalize("NFKD", name).casefold()
    return "".join(map(_as_latin, _letters(folded)))


def look_alike(one: str, other: str) -> bool:
    """Whether people could take two names for the same.

    A key cannot catch every pair: the Greek nu passes for a v when small, and an N when a capital.
    So names that go beyond Latin letters are also compared by their shapes, just as they are.
    """
    if name_key(one) == name_key(other):
        return True
    if all(map(_is_plain, _letters(one + other))):
        return False  # a terminal's font tells "Ian" from "lan"
    return _shape(one) == _shape(other)


def _letters(name: str) -> str:
    """What is drawn of a name, with each accent apart from its letter."""
    return _BLANK.sub("", unicodedata.normalize("NFKD", name))


def _is_plain(char: str) -> bool:
    """Whether a character is ASCII or a common accent, and so needs no list of look-alikes."""
    return char.isascii() or "\N{COMBINING GRAVE ACCENT}" <= char <= "\N{COMBINING OGONEK}"


def _as_latin(char: str) -> str:
    if _is_plain(char):
        return char
    twins = [*_twins(char), *_twins(char.upper())]
    return next((twin.lower() for twin in twins if twin.isascii()), char)


def _shape(name: str) -> str:
    """Unicode's "skeleton" (UTS 39): one character stands for all that are drawn like it."""

    def stand_for(char: str) -> str:
        # Two steps: the list maps a character to its prototype, and that to all its look-alikes.
        kind = {char, *_twins(char)}
        kind.update(*map(_twins, _twins(char)))
        return min(kind, key=lambda twin: (not twin.isascii(), -len(twin), twin))

    return "".join(map(stand_for, _letters(name)))


def _twins(char: str) -> list[str]:
    return _confusables().get(char, [])


@cache
def _confusables() -> dict[str, list[str]]:
    from confusable_homoglyphs.confusables import confusables_data  # slow to import

    mark = "\N{LEFT-TO-RIGHT MARK}"  # the list puts these around letters that run right to left
    return {
        char.strip(mark): [twin["c"].strip(mark) for twin in twins]
        for char, twins in confusables_data.items()
    }


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """`name`, with a number after it if it could be taken for one of the others.

    >>> distinct_name("ann", ["Ann", "Ann 2"])
    'ann 3'
    """
    others = list(taken)
    stem = name[: MAX_NAME - _ROOM_FOR_A_NUMBER].rstrip()
    found = name
    number = 1
    while any(look_alike(found, other) for other in others):
        number += 1
        found = f"{stem} {number}"
    return found


def is_form_of(given: str, asked: str) -> bool:
    """Whether `given` is what `distinct_name` may make of `asked`.

    >>> is_form_of("Sam 2", "Sam"), is_form_of("Host", "Sam")
    (True, False)
    """
    stem = re.escape(asked[: MAX_NAME - _ROOM_FOR_A_NUMBER].rstrip())
    return given == asked or bool(re.fullmatch(f"{stem} [0-9]{{1,2}}", given))


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """The names on a roster. If any two look alike, each is given its seat.

    Our table never seats such a pair, but an earlier or a dishonest one may.

    >>> told_apart(["Ann", "\\N{CYRILLIC CAPITAL LETTER A}nn"])
    ('Ann (seat 0)', 'Аnn (seat 1)')
    """
    if any(look_alike(*pair) for pair in combinations(names, 2)):
        return with_seats(names)  # all of them, since a third could be named "Ann (seat 0)"
    return tuple(names)


def with_seats(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"{name} (seat {seat})" for seat, name in enumerate(names))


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


def counted(count: int, thing: str) -> str:
    """
    >>> counted(1, "game"), counted(1200, "win")
    ('1 game', '1,200 wins')
    """
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"


def ordinal(place: int) -> str:
    """A place at a table, which is never past the sixth."""
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def capitalised(text: str) -> str:
    """With a capital first, and unlike `str.capitalize`, any names left as they are."""
    return text[:1].upper() + text[1:]


def wrapped(sentences: Iterable[str], width: int) -> list[str]:
    """Lines that are broken only at spaces, so that a path or an address can be copied whole.

    >>> wrapped(["Saved in /a/well-known/place."], 10)
    ['Saved in', '  /a/well-known/place.']
    """
    wrapper = textwrap.TextWrapper(
        max(width, 1), subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    return [line for sentence in sentences for line in wrapper.wrap(sentence)]
