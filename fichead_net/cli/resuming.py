"""Carrying on with an unfinished game: which one, and at which address."""

import socket
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path

from msgspec.structs import replace

from fichead_net.cli.serve_ssh import serve_ssh
from fichead_net.net.host import Host
from fichead_net.store.disk import StoreError
from fichead_net.store.settings import Settings
from fichead_net.store.tables import TableFiles
from fichead_net.store.unfinished import Kind, Unfinished, unfinished_games
from fichead_net.text import as_text
from fichead_net.ui.choices import Choice, Joining, OldTable
from fichead_net.ui.saved_games import KINDS

NOTHING_TO_RESUME = "There is no unfinished game to resume, unless it is open in another window."
EVERY_INTERFACE = ""


def table_to_resume(home: Path, *, bots_only: bool) -> tuple[Path, list[Unfinished]]:
    """What --resume means, and the damaged tables that it might have meant. Raises StoreError."""
    # `host --resume` means last night's friends, not this morning's bots.
    kinds = [Kind.AGAINST_BOTS] if bots_only else [Kind.HOSTED, Kind.AGAINST_BOTS]
    games = unfinished_games(home)
    for kind in [*kinds, Kind.UNKNOWN_TABLE]:
        alike = [game for game in games if game.kind is kind]
        if sound := [game for game in alike if not game.problem]:
            rivals = [game for game in games if game.kind in (kind, Kind.UNKNOWN_TABLE)]
            return sound[0].path, [game for game in rivals if game.problem]
        if alike:
            raise StoreError(alike[0].problem)
    raise StoreError(NOTHING_TO_RESUME)


def to_carry_on(games: Sequence[Unfinished], settings: Settings) -> list[tuple[Choice, str]]:
    """For a menu: the first sound game of each kind, with a few words on it."""
    offers: dict[Kind, tuple[Choice, str]] = {}
    for game in games:
        if game.problem or game.kind in offers:
            continue
        if game.kind is not Kind.SEAT:
            offers[game.kind] = OldTable(game.path), KINDS[game.kind]
        elif game.at_last_address and settings.address:
            seat = Joining(settings.address, settings.name or None)
            offers[game.kind] = seat, f"{KINDS[game.kind]} at {as_text(settings.address)}"
    return list(offers.values())


def resume(old: OldTable) -> Host:
    """Raises NetworkError or StoreError."""
    files = TableFiles.open(old.folder)
    if files is None:
        raise StoreError(NOTHING_TO_RESUME)
    saved = files.hosting
    hosting = replace(
        saved,
        bind=_still_usable(saved.bind) if old.bind is None else old.bind,
        port=old.port or saved.port,
        pace=saved.pace if old.pace is None else old.pace,
        think_ms=saved.think_ms if old.think_ms is None else old.think_ms,
        ssh=saved.ssh if old.ssh is None else old.ssh,
        ssh_port=saved.ssh_port if old.ssh_port is None else old.ssh_port,
    )
    return Host.resume(files, hosting, serve_ssh)


def _still_usable(bind: str) -> str:
    """The saved address; or if the laptop has been given another since, one that will do."""
    if bind == EVERY_INTERFACE or _is_ours(bind):
        return bind
    # A table that was shut to the network stays shut.
    return "127.0.0.1" if _is_loopback(bind) else EVERY_INTERFACE


def _is_ours(bind: str) -> bool:
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            probe.bind(socket.getaddrinfo(bind, 0, family)[0][4])  # it never listens
    except (OSError, UnicodeError):
        return False
    return True


def _is_loopback(bind: str) -> bool:
    try:
        return ip_address(bind).is_loopback
    except ValueError:
        return "localhost" in bind.lower() or bind.startswith("127.")
