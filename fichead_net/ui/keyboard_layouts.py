"""What was meant by a key that was pressed on another kind of keyboard."""

import unicodedata

# The keys of a Russian keyboard, and the letters in the same places on an English one.
_RUSSIAN = "йцукенгшщзфывапролдячсмить"
_ENGLISH = "qwertyuiopasdfghjklzxcvbnm"
_SAME_KEYS = str.maketrans(_RUSSIAN, _ENGLISH)


def narrowed(typed: str) -> str:
    """Text without the full-width forms that an input method gives.

    >>> narrowed("／time　３０")
    '/time 30'
    """
    return unicodedata.normalize("NFKC", typed)


def latin(typed: str) -> str:
    """Text as if typed in lower case on an English keyboard. For keywords, never for names.

    >>> latin("Дщц"), latin("ＬＯＷ")
    ('low', 'low')
    """
    return narrowed(typed).lower().translate(_SAME_KEYS)
