"""settings.toml: what is remembered between games. People may edit it."""

import json
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

import msgspec
from msgspec import Struct

from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.text import as_text, tidy_name

FORMAT = 1
MAX_SIZE = 16 * 1024


class Suits(StrEnum):
    AUTO = "auto"
    SYMBOLS = "symbols"
    LETTERS = "letters"


class Settings(Struct, frozen=True):
    name: str = ""
    bell: bool = True
    title: bool = True
    mouse: bool = True
    colour: bool = True
    suits: Suits = Suits.AUTO
    address: str = ""  # the last one joined


class SettingsFile:
    def __init__(self, home: Path) -> None:
        self.path, self.settings = home / "settings.toml", Settings()
        self.problem = ""  # if there is one, the file is left as it is
        try:
            if self.path.exists():
                self._load(disk.read(self.path, MAX_SIZE))
        except (StoreError, OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
            why = as_text(str(error)).replace("`$.", "`").rstrip(".")[:200]
            self.problem = (
                f"Your settings were not read ({why}), so the defaults are in use. "
                f"Mend or delete {disk.shown(self.path)}"
            )

    def _load(self, data: bytes) -> None:
        import tomllib  # slow to import, and there may be no file

        if len(data) > MAX_SIZE:
            raise ValueError(f"the file is over {MAX_SIZE // 1024} KiB")
        # Notepad may save either UTF-16 or UTF-8 with a mark in front.
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        lines = tomllib.loads("\n".join(text.replace("\xa0", " ").splitlines()))
        fields = {key.strip().lower(): value for key, value in lines.items()}
        if str(fields.pop("format", FORMAT)) != str(FORMAT):
            raise ValueError(f"this Fichead reads only format {FORMAT}")
        if isinstance(suits := fields.get("suits"), str):
            fields["suits"] = suits.strip().lower()
        settings = msgspec.convert(fields, Settings, strict=False)
        if unknown := fields.keys() - set(Settings.__struct_fields__):
            raise ValueError(f"there is no setting called {min(unknown)}")
        name = tidy_name(settings.name) if settings.name.strip() else ""
        self.settings = msgspec.structs.replace(settings, name=name)

    def save(self, settings: Settings) -> None:
        changed, self.settings = settings != self.settings, settings
        if self.problem or not changed:
            return
        fields = {"format": FORMAT, **msgspec.structs.asdict(settings)}
        lines = [f"{key} = {json.dumps(it, ensure_ascii=False)}\n" for key, it in fields.items()]
        # They still hold until the program ends, and a game reports a folder that it cannot write.
        with suppress(OSError):
            disk.create(self.path, "".join(lines).encode())
