"""Saved tables and seats that have been copied, cut short or lost."""

import os
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from fichead_net.store.disk import DamagedError, StoreError
from fichead_net.store.home import past_games
from fichead_net.store.settings import Settings
from fichead_net.store.tables import TableFiles, saved_tables
from fichead_net.store.unfinished import clear, table_to_resume, unfinished_games
from fichead_net.transcript.container import TRANSCRIPT, header, unwrap, wrap
from fichead_net.ui.flows.saved_games import to_carry_on

FIXTURES = Path(__file__).parents[1] / "fixtures" / "1"


def restore(home, fixture):
    shutil.copytree(FIXTURES / fixture, home, dirs_exist_ok=True)
    (state,) = [*(FIXTURES / fixture).glob("tables/*"), *(FIXTURES / fixture).glob("seats/*")]
    return home / state.parent.name / state.name


def saved(folder):
    files = TableFiles.open(folder)
    try:
        return files.saved()
    finally:
        files.close()


def in_its_lobby(home, like, **changes):
    files = TableFiles.open(like)
    files.close()
    lobby = TableFiles.new(home, replace(files.hosting, **{"certificate": b"\7" * 32, **changes}))
    lobby.close()
    return lobby.folder


@pytest.mark.parametrize("deal", ["open", "blind"])
@pytest.mark.parametrize("lost", [[], ["seat-*"], ["../../games/*"]], ids=["", "seats", "game"])
def test_a_table_whose_journal_has_gone_in_mid_game_does_not_open_as_a_lobby(home, deal, lost):
    folder = restore(home, f"{deal}-table")
    for path in [folder / "table.state", *(path for one in lost for path in folder.glob(one))]:
        path.unlink()
    with pytest.raises(DamagedError, match=r"table\.state is missing.*Clear abandoned games"):
        saved(folder)


def test_a_journal_cut_anywhere_is_called_damaged_and_left_as_it_is(home):
    folder = restore(home, "open-table")
    journal = folder / "table.state"
    whole = journal.read_bytes()
    for size in [len(header("table")), *range(0, len(whole), 7)]:
        journal.write_bytes(whole[:size])
        with pytest.raises(DamagedError, match=r"table\.state is damaged"):
            saved(folder)
        assert journal.read_bytes() == whole[:size]
    journal.write_bytes(whole)
    assert saved(folder)[0].began


@pytest.mark.parametrize("records", [0, 2], ids=["before a game", "as the game began"])
def test_a_table_that_died_in_its_first_lobby_still_opens(home, records):
    folder = restore(home, "open-table")
    for path in [folder / "table.state", *folder.glob("seat-*")]:
        path.unlink()
    (game,) = past_games(home)
    kept = unwrap(TRANSCRIPT, game.read_bytes()).items[:records]
    game.write_bytes(header(TRANSCRIPT) + b"".join(map(wrap, kept)))
    table, records = saved(folder)
    assert (table.began, records) == (None, [])


@pytest.mark.parametrize("name", ["host.state", "table.state", "seat-bot0.state"])
def test_one_damaged_table_does_not_block_another(home, name):
    damaged = restore(home, "blind-table")
    healthy = restore(home, "open-table")
    (damaged / name).write_bytes(b"")
    chosen, passed_over = table_to_resume(home, bots_only=False)
    assert (chosen, [game.path for game in passed_over]) == (healthy, [damaged])
    shutil.rmtree(healthy)
    with pytest.raises(StoreError, match=f"{name} is damaged"):
        table_to_resume(home, bots_only=False)


def test_the_latest_game_is_the_one_with_the_latest_stamp(home):
    folders = [restore(home, f"{deal}-table") for deal in ("open", "blind")]
    for year, folder in zip((2030, 2031), folders, strict=True):
        (game,) = (home / "games").glob(f"*{saved(folder)[0].began.transcript}*")
        game = game.rename(game.with_name(f"{year}{game.name[4:]}"))
        for path in [game, *folder.iterdir()]:
            os.utime(path, (0, 0))
        assert table_to_resume(home, bots_only=False)[0] == folder


def test_a_game_is_resumed_before_a_later_lobby_and_friends_before_bots(home):
    game = restore(home, "open-table")
    (transcript,) = past_games(home)
    transcript.rename(transcript.with_name(f"2001{transcript.name[4:]}"))
    lobby = in_its_lobby(home, game)
    bots = in_its_lobby(home, game, online=False, certificate=b"\5" * 32)
    assert table_to_resume(home, bots_only=False)[0] == game
    shutil.rmtree(game)
    assert table_to_resume(home, bots_only=False)[0] == lobby
    assert table_to_resume(home, bots_only=True)[0] == bots


def test_a_copy_of_a_tables_folder_is_not_a_second_table(home):
    folder = restore(home, "open-table")
    shutil.copytree(folder, f"{folder} (1)")
    assert saved_tables(home) == [folder]


def test_a_seat_is_offered_until_another_table_has_been_joined(home):
    def offered():
        return list(to_carry_on(unfinished_games(home), Settings(address="a")))

    restore(home, "open-seat")
    (home / "games" / "2001-01-01-2000-ab-cd.fichead").touch()
    (home / "games" / "2099-01-01-2000-ab-host.fichead").touch()
    assert offered() == ["your seat at a"]
    (home / "games" / "2099-01-01-2000-ab-cd.fichead").touch()
    assert offered() == []


def test_clearing_deletes_a_games_secrets_alone_and_never_under_an_open_window(home):
    folder = restore(home, "open-table")
    restore(home, "blind-seat")
    games = unfinished_games(home)
    assert [game.players for game in games] == [("Mòrag", "Calum", "Iain")] * 2
    window = TableFiles.open(folder)
    with pytest.raises(StoreError, match="open in another window"):
        clear(next(game for game in games if game.path == folder))
    assert window.inspect()[0].began
    window.close()
    for game in games:
        clear(game)
    assert sorted(path for path in home.rglob("*") if path.is_file()) == sorted(past_games(home))
    assert len(past_games(home)) == 2
