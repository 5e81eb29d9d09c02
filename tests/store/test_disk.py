"""Folders that cannot be made or written, and the advice that is given."""

import errno
import sys
from pathlib import Path

import pytest

from fichead_net.effects import WriteJournal
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.home import data_folder
from fichead_net.store.seats import Asked, SeatFiles


def failing(code):
    def fail(*arguments, **options):
        raise OSError(code, "It failed")

    return fail


def sit(home):
    return SeatFiles(home, bytes(32), Asked("Sam", by_default=False), watch=False)


def test_a_folder_that_turns_read_only_gets_advice_that_keeps_the_seat(home, monkeypatch):
    files = sit(home)
    files.effect_store.journal.replace(b"first")
    with monkeypatch.context() as patch:
        patch.setattr("os.open", failing(errno.EROFS))
        with pytest.raises(StoreError) as in_mid_game:
            files.effect_store.store(WriteJournal(b"second"))
    files.close()
    monkeypatch.setattr("filelock.FileLock.acquire", failing(errno.EROFS))
    with pytest.raises(StoreError) as on_coming_back:
        sit(home)
    for raised in (in_mid_game, on_coming_back):
        assert "writable again" in str(raised.value)
        assert "FICHEAD_HOME" not in str(raised.value)
    with pytest.raises(StoreError, match="Set FICHEAD_HOME"):
        sit(home / "never used")


def test_a_data_folder_on_a_missing_drive_gets_a_message(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "is_dir", lambda path: False)
        patch.setattr(Path, "exists", lambda path: False)
        patch.setattr(Path, "mkdir", failing(errno.ENOENT))
        with pytest.raises(StoreError) as raised:
            sit(home)
    assert "Connect its drive" in str(raised.value)


@pytest.mark.parametrize(("platform", "mode"), [("win32", 0o777), ("linux", 0o700)])
def test_a_folder_is_private_except_where_that_could_shut_its_owner_out(
    home, monkeypatch, platform, mode
):
    modes = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(Path, "mkdir", lambda path, mode, exist_ok: modes.append(mode))
        disk.make_folder(home)
    assert modes == [mode]


def test_the_data_folder_may_be_given_in_quotes(home, monkeypatch):
    monkeypatch.setenv("FICHEAD_HOME", f'"{home}" ')
    assert data_folder() == home
