"""The data folder, and the games in it."""

import os
from contextlib import suppress
from pathlib import Path

SUFFIX = ".fichead"


def data_folder() -> Path:
    if chosen := os.environ.get("FICHEAD_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("fichead", appauthor=False)


def newest_first(folder: Path, pattern: str) -> list[Path]:
    found = []
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(OSError):  # another window may have just deleted it
                found.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(found, reverse=True)]


def past_games(home: Path) -> list[Path]:
    return newest_first(home / "games", "*" + SUFFIX)
