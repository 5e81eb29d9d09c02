"""Windows refuses to replace a file while a scanner or a sync tool has it open."""

import errno
from pathlib import Path

import pytest

from fichead_net.store import disk


@pytest.fixture
def held(monkeypatch):
    """A list with one item for each time that a replace is still to be refused."""
    refusals = []
    replace = Path.replace

    def refusing(draft, path):
        if refusals and refusals.pop():
            error = PermissionError(errno.EACCES, "The file is in use")
            error.winerror = 32
            raise error
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(disk, "PAUSES_FOR_A_SCANNER", (0, 0, 0))
    return refusals


def test_a_file_that_is_held_for_a_moment_is_still_saved(held, tmp_path):
    held += [True] * 3
    disk.create(tmp_path / "seat", b"new")
    assert (tmp_path / "seat").read_bytes() == b"new"


def test_one_that_stays_held_is_kept_and_the_advice_names_the_cause(held, tmp_path):
    path = tmp_path / "seat"
    path.write_bytes(b"old")
    held += [True] * 4
    with pytest.raises(disk.StoreError, match="virus scanner"), disk.saving(path):
        disk.create(path, b"new")
    assert [one.read_bytes() for one in tmp_path.glob("seat*")] == [b"old"]
