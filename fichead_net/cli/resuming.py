"""Carrying on with an unfinished game: which one, and at which address."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from fichead_net.cli.serve_ssh import serve_ssh
from fichead_net.hosting.host import Host
from fichead_net.net import adapters
from fichead_net.net.addresses import EVERYWHERE, is_loopback
from fichead_net.net.sockets import NetworkError
from fichead_net.store.disk import StoreError
from fichead_net.store.settings import Settings
from fichead_net.store.tables import Hosting, TableFiles
from fichead_net.store.unfinished import Kind, Unfinished, unfinished_games
from fichead_net.text import as_text
from fichead_net.ui.choices import Choice, Joining, OldTable
from fichead_net.ui.saved_games import KINDS

NOTHING_TO_RESUME = "There is no unfinished game to resume, unless it is open in another window."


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
    bind = _still_usable(saved) if old.bind is None else old.bind
    if bind is None:
        files.close()
        raise NetworkError(
            f"The table listened only on {as_text(saved.bind)}, which this computer no longer has. "
            "Connect to that network again. Or say where to listen: fichead host --resume "
            "--bind ADDRESS, where 0.0.0.0 means every network."
        )
    hosting = replace(
        saved,
        bind=bind,
        port=saved.port if old.port is None else old.port,
        password=old.password.strip() or saved.password,
        pace=saved.pace if old.pace is None else old.pace,
        think_ms=saved.think_ms if old.think_ms is None else old.think_ms,
        ssh=saved.ssh if old.ssh is None else old.ssh,
        ssh_port=saved.ssh_port if old.ssh_port is None else old.ssh_port,
    )
    return Host.resume(files, hosting, serve_ssh)


def _still_usable(saved: Hosting) -> str | None:
    """The saved address, or the one that has taken its place. Never one that lets more in."""
    bind = saved.bind
    if bind in EVERYWHERE or any(map(adapters.can_bind, adapters.with_zones(bind))):
        return bind
    return "127.0.0.1" if is_loopback(bind) else adapters.successor(bind, saved.adapter)
