"""settings.toml: what is remembered between games. People may edit it."""

import getpass
import json
import os
import unicodedata
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.loose_toml import Document, SettingsError
from fichead_net.text import MAX_NAME, BadNameError, as_text, listing, tidy_name

FORMAT = 1
MAX_SIZE = 16 * 1024

_YES = ("true", "yes", "on", "1", "y", "t")
_NO = ("false", "no", "off", "0", "n", "f")
_OTHER_SPELLINGS = {"color": "colour"}


class Suits(StrEnum):
    """How a card's suit is drawn."""

    AUTO = "auto"
    SYMBOLS = "symbols"
    LETTERS = "letters"


class Settings(Struct, frozen=True):
    """The settings. Each field is a line of the file, and its default gives its kind."""

    name: str = ""
    bell: bool = True
    title: bool = True
    mouse: bool = True
    colour: bool = True
    suits: Suits = Suits.AUTO
    address: str = ""  # the last one joined
    motion: bool = True


class SettingsFile:
    """The settings in use, and the file that keeps them. It never raises."""

    def __init__(self, home: Path) -> None:
        self.path = home / "settings.toml"
        self.settings = Settings()
        self.problem = ""  # if there is one, the file is left as it is
        try:
            if document := self._read():
                self.settings = _settings_in(document)
        except (StoreError, SettingsError) as error:
            why = as_text(str(error)).rstrip(".")[:200]
            self.problem = (
                f"Your settings were not read ({why}), so the defaults are in use. "
                f"Mend or delete {disk.shown(self.path)}"
            )

    @property
    def default_name(self) -> str:
        """The last name used, or else the one that the player logs in with."""
        with suppress(OSError, KeyError, ImportError, ValueError):
            return self.settings.name or tidy_name(getpass.getuser()[:MAX_NAME])
        return "Player"

    def save(self, settings: Settings) -> None:
        """Write only what has changed: the rest may have been edited since we read it."""
        before = asdict(self.settings)
        changes = {key: value for key, value in asdict(settings).items() if value != before[key]}
        self.settings = settings
        if self.problem or not changes:
            return
        # A failed save is ignored: the settings last this run, and a game reports a bad folder.
        with suppress(OSError, StoreError, SettingsError):
            document = self._read()
            text = _edited(document, changes) if document else _new_file(settings)
            disk.create(self.path.resolve(), text.encode())  # a symbolic link stays one

    def _read(self) -> Document | None:
        if not os.path.exists(self.path):  # noqa: PTH110, as Path.exists raises if access is denied
            return None
        data = disk.read(self.path, MAX_SIZE)
        if len(data) > MAX_SIZE:
            raise SettingsError(f"the file is over {MAX_SIZE // 1024} KiB")
        return Document(data)


def _new_file(settings: Settings) -> str:
    fields = {"format": FORMAT, **asdict(settings)}
    return "".join(f"{key} = {json.dumps(it, ensure_ascii=False)}\n" for key, it in fields.items())


def _edited(document: Document, changes: dict[str, str | bool]) -> str:
    _settings_in(document)  # a file that has gone wrong since we read it is left alone too
    as_written = {_field(key): key for key, _ in document.values}
    edits: dict[str, str | int] = {} if "format" in as_written else {"format": FORMAT}
    for field, value in changes.items():
        edits[as_written.get(field, field)] = value
    return document.edited(edits)


def _field(key: str) -> str:
    return _OTHER_SPELLINGS.get(_word(key), _word(key))


def _word(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip(" .,;").lower()


def _settings_in(document: Document) -> Settings:
    given: dict[str, str] = {}
    for key, text in document.values:
        if _field(key) in given:
            raise SettingsError(f"{_field(key)} is set twice")
        given[_field(key)] = text.strip()
    # Before all else, since a later format may have settings that this one has not.
    if given.pop("format", str(FORMAT)) not in (str(FORMAT), f"{FORMAT}.0"):
        raise SettingsError(f"this Fichead reads only format {FORMAT}")
    settings = replace(Settings(), **{key: _value(key, text) for key, text in given.items()})
    try:
        return replace(settings, name=tidy_name(settings.name) if settings.name else "")
    except BadNameError as error:
        raise SettingsError(str(error).partition(". ")[0]) from None


def _value(key: str, text: str) -> str | bool:
    defaults = asdict(Settings())
    if key not in defaults:
        raise SettingsError(f"there is no setting called {key[:30]}: they are {listing(defaults)}")
    default = defaults[key]
    if isinstance(default, bool):
        if _word(text) not in _YES + _NO:
            raise SettingsError(f"the choices for {key} are true and false")
        return _word(text) in _YES
    if isinstance(default, StrEnum):
        choices = type(default)
        if _word(text) not in list(choices):
            raise SettingsError(f"the choices for {key} are {listing(choices)}")
        return choices(_word(text))
    return text
