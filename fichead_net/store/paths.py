"""Paths as people type, paste and drag them."""

import os
from glob import glob
from pathlib import Path

from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.home import SUFFIX, games_in

_QUOTES = "\"'“”‘’"


def typed_path(typed: str) -> Path:
    """A name that exists as it stands is never read any other way.

    >>> typed_path(' "my game.html" ').name
    'my game.html'
    """
    if os.path.lexists(typed):
        return Path(typed)
    text = typed.strip().strip(_QUOTES).strip()
    if text.lower().startswith("file://"):
        from urllib.request import url2pathname

        text = url2pathname(text[len("file://") :])
    return Path(os.path.expanduser(os.path.expandvars(text)))  # noqa: PTH111, which never raises


def named_games(typed: str, home: Path) -> list[Path]:
    """The files that someone means by `typed`. Raises StoreError.

    A folder means its latest game. Wildcards are matched here, since Windows' shells pass them
    on as they are. A bare name may also be that of a game in the data folder.
    """
    path = typed_path(typed)
    places = [path, home / "games" / path] if path.name == str(path) else [path]
    for place in places:
        for name in (str(place), f"{place}{SUFFIX}"):
            if os.path.isdir(name):  # noqa: PTH112, which never raises
                return [_latest_in(Path(name))]
            if os.path.lexists(name):
                return [Path(name)]
    matches = [Path(name) for name in sorted(glob(str(path)))]  # noqa: PTH207, as it may be absolute
    # If nothing fits, reading it gives the system's own reason.
    return [match for match in matches if match.suffix.lower() == SUFFIX] or [path]


def _latest_in(folder: Path) -> Path:
    games = games_in(folder) or games_in(folder / "games")
    if not games:
        raise StoreError(
            f"{disk.shown(folder)} is a folder with no game in it. Name a {SUFFIX} file."
        )
    return games[0]
