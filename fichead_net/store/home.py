"""The data folder, and the names of the games in it.

A game's file is called STAMP-NAME.fichead, as in `2026-12-25-2110-9299c242-host.fichead`. The
stamp is when it began, and NAME is what its table or its seat calls it.
"""

import os
import re
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from platformdirs import user_data_path

from fichead_net.store.disk import names_in

SUFFIX = ".fichead"
# More than any change of time zone. A stamp further ahead is from a clock that was simply wrong.
FURTHEST_BACK = timedelta(days=2)
_STAMP = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})-([0-9]{2})([0-9]{2})([0-9]{2})?-")
_OUR_NAME = re.compile(rf"{_STAMP.pattern}(?P<name>[0-9a-f]+-[0-9a-z]+)(-[0-9]+)?{SUFFIX}")


def data_folder() -> Path:
    # Windows' `set FICHEAD_HOME="C:\My games"` keeps the quotes.
    if chosen := os.environ.get("FICHEAD_HOME", "").strip().strip('"'):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111, which never raises
    return user_data_path("fichead", appauthor=False)


def game_date(path: Path) -> datetime | None:
    """When a game began, by the stamp in its name. None if it has been renamed without one.

    >>> game_date(Path("2026-12-25-2110-9299c242-host (1).fichead"))
    datetime.datetime(2026, 12, 25, 21, 10)
    """
    if stamp := _STAMP.search(path.name):
        year, month, day, hour, minute, second = map(int, stamp.groups("0"))
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second)
    return None


def game_name(path: Path) -> str | None:
    """What its writer calls a game's file. None for a copy that something else has named.

    >>> game_name(Path("2026-12-25-2110-9299c242-host.fichead"))
    '9299c242-host'
    >>> game_name(Path("2026-12-25-2110-9299c242-host (1).fichead"))
    """
    ours = _OUR_NAME.fullmatch(path.name)
    return ours["name"] if ours else None


def games_in(folder: Path) -> list[Path]:
    """The games in a folder: the latest first, each ahead of its copies, the undated last."""

    def recency(path: Path) -> tuple[datetime, bool, str]:
        return game_date(path) or datetime.min, game_name(path) is not None, path.name

    # macOS leaves a hidden "._" twin of each file that it copies to a stick.
    names = [name for name in names_in(folder) if not name.startswith(".")]
    paths = [folder / name for name in names if name.lower().endswith(SUFFIX)]
    return sorted(paths, key=recency, reverse=True)


def past_games(home: Path) -> list[Path]:
    return games_in(home / "games")


def files_of(home: Path, name: str) -> list[Path]:
    """The files that were saved under exactly this name, the latest first."""
    return [path for path in past_games(home) if game_name(path) == name]


def date_of(home: Path, name: str) -> datetime | None:
    """When the game that was saved under this name began. None if its file has gone."""
    files = files_of(home, name)
    return game_date(files[0]) if files else None


def new_stamp(folder: Path, now: datetime) -> str:
    """A stamp for a new game, which sorts after the last even if the clocks have gone back.

    It has seconds only if it needs them for that.
    """
    minute = now.replace(second=0, microsecond=0)
    dates = filter(None, (game_date(Path(name)) for name in names_in(folder)))
    recent = [date for date in dates if minute <= date < minute + FURTHEST_BACK]
    if not recent:
        return f"{minute:%Y-%m-%d-%H%M}"
    latest = max(recent)
    return f"{max(now, latest + timedelta(seconds=1)):%Y-%m-%d-%H%M%S}"
