"""A file of `key = value` lines, as editors save it and as people type it.

Each line is checked for that shape, and mended into true TOML, before a parser sees it. So the
parser never meets the deep keys and nested arrays that can cost it hundreds of megabytes.
"""

import json
import locale
import re
import sys
import tomllib
from collections.abc import Mapping

_LINE = re.compile(r"""\s*(?P<key>[\w-]+|"[\w -]+"|'[\w -]+')\s*[=:＝](?P<rest>.*)""")
_COMMENT = r"(?P<comment>\s*#.*)?"
# The value as TOML would have it, in the quotes that a word processor gives it, or bare.
_TRUE_TOML = re.compile(
    r'(?P<value>"""[^\\]*?"""|"(?:[^"\\]|\\.)*"|' r"'''.*?'''|'[^']*'|true|false|[0-9])" + _COMMENT
)
_CURLY = re.compile(r"""["'“„‘«](?P<value>.*?)["'”“’»]""" + _COMMENT)
_BARE = re.compile(r"""(?P<value>(?!["'“„‘«{#]|\[(?![0-9a-f]*:)).*?|)(?P<comment>(^|\s)\s*#.*)?""")
MAX_LINE = 1000

ANSI = locale.getencoding() if sys.platform == "win32" else "cp1252"


class SettingsError(Exception):
    """The settings cannot be read. The message says why, as part of a sentence."""


class Document:
    """The file's keys and values, and the means to change some while keeping all else.

    >>> document = Document("Name = “Mòrag”  # me\\r\\nbell = No\\r\\n".encode("cp1252"))
    >>> document.values
    [('Name', 'Mòrag'), ('bell', 'No')]
    >>> document.edited({"Name": "Iain"})
    'Name = "Iain"  # me\\r\\nbell = "No"\\r\\n'
    """

    def __init__(self, data: bytes) -> None:
        """Raises SettingsError."""
        from charset_normalizer import from_bytes  # slow to import, and there may be no file

        # Notepad offers Unicode and "ANSI". Only one character is judged, so the first that fits
        # is taken: by judging them all, an unusual name in UTF-8 can seem likelier as ANSI.
        encodings = [json.detect_encoding(data).removesuffix("-sig"), ANSI]
        decoded = from_bytes(
            data, steps=1, chunk_size=1, threshold=100, cp_isolation=encodings
        ).best()
        if decoded is None:
            raise SettingsError("it is not text; save it as UTF-8")
        text = str(decoded).lstrip("\ufeff").rstrip("\x1a\0")
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._lines: list[str] = []
        self.values: list[tuple[str, str]] = []
        for number, line in enumerate(text.splitlines(), 1):
            try:
                self._add(line)
            except ValueError:
                raise SettingsError(f'line {number} should be like: name = "Ann"') from None

    def edited(self, changes: Mapping[str, str | int]) -> str:
        import tomlkit  # slow to import, and wanted only to keep comments

        try:
            document = tomlkit.parse("\n".join([*self._lines, ""]))
        except ValueError:
            raise SettingsError("a comment holds a control character") from None
        document.update(changes)
        return tomlkit.dumps(document).replace("\n", self._newline)

    def _add(self, line: str) -> None:
        """Raises ValueError."""
        words = line.replace("\u200b", "").strip()
        if words.startswith("```"):  # pasted from the manual, fence and all
            return
        if not words or words.startswith("#"):
            self._lines.append(words)
            return
        mended = _mended(words)
        ((key, value),) = tomllib.loads(mended).items()
        self._lines.append(mended)
        self.values.append((key, str(value)))


def _mended(line: str) -> str:
    parts = _LINE.fullmatch(line) if len(line) <= MAX_LINE else None
    if parts is None:
        raise ValueError
    rest = parts["rest"].strip()
    if found := _TRUE_TOML.fullmatch(rest):
        value = found["value"]
    elif found := _CURLY.fullmatch(rest) or _BARE.fullmatch(rest):
        value = json.dumps(found["value"], ensure_ascii=False)
    else:
        raise ValueError
    comment = (found["comment"] or "").replace("\xa0", " ")
    return f"{parts['key']} = {value}{comment}"
