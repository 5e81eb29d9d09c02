"""Which saved seat a guest is given."""

import os
import shutil

import pytest

from fichead_net.effects import WriteJournal
from fichead_net.seat.saved import Sat
from fichead_net.store.seats import Asked, SeatFiles
from fichead_net.transcript.codec import encode

CERTIFICATE = bytes(32)
SAM = Asked("Sam", by_default=False)


def sit(home, asked, given, game="ab-cd"):
    files = SeatFiles(home, CERTIFICATE, asked, watch=False)
    if not files.saved.sat:
        files.effect_store.store(WriteJournal(encode(Sat(bytes(32), bytes(32), given, game))))
    return files


def found(home, asked, certificate=CERTIFICATE, watch=False):
    files = SeatFiles(home, certificate, asked, watch=watch)
    files.close()
    return files.saved.sat and files.saved.sat.name


def test_a_seat_is_taken_back_by_name_unless_a_running_client_holds_it(home):
    first, second = sit(home, SAM, "Sam"), sit(home, SAM, "Sam 2")
    assert found(home, SAM) is None
    second.close()
    assert found(home, Asked("sam ", False)) == "Sam 2"
    first.close()
    assert [found(home, Asked(name, False)) for name in ("Sam", "Sam 2", "Jo")] == [
        "Sam",
        "Sam 2",
        None,
    ]
    assert found(home, SAM, certificate=b"\1" * 32) is None
    assert found(home, SAM, watch=True) is None


def test_the_same_command_finds_its_seat_though_the_default_name_has_changed(home):
    sit(home, Asked("root", by_default=True), "root").close()
    assert found(home, Asked("Jo", by_default=True)) == "root"
    assert found(home, Asked("Jo", by_default=False)) is None


def test_a_guest_can_be_told_that_her_other_window_holds_her_seat(home):
    def held_elsewhere(asked):
        files = SeatFiles(home, CERTIFICATE, asked, watch=False)
        files.close()
        return files.held_elsewhere

    window = sit(home, Asked("Sam", by_default=True), "Sam")
    assert held_elsewhere(SAM)
    assert not held_elsewhere(Asked("Jo", by_default=True))
    window.close()
    assert not held_elsewhere(SAM)


def test_of_two_seats_that_fit_alike_the_later_game_wins_whenever_the_files_were_touched(home):
    windows = [sit(home, SAM, "Sam 2", "aa-01"), sit(home, SAM, "Sam 3", "bb-02")]
    for window in windows:
        window.close()
    (home / "games").mkdir()
    (home / "games" / "2026-01-01-2000-aa-01.fichead").touch()
    (home / "games" / "2026-01-02-2000-bb-02.fichead").touch()
    os.utime(windows[1].effect_store.journal.path, (0, 0))
    assert found(home, SAM) == "Sam 3"


def test_a_copy_of_a_seat_is_never_taken_for_it(home):
    window = sit(home, SAM, "Sam")
    path = window.effect_store.journal.path
    shutil.copy(path, path.with_stem(f"{path.stem} (1)"))
    assert found(home, SAM) is None
    window.close()


@pytest.mark.parametrize("junk", [b"", b"fichead seat 1\n", b"junk"])
def test_a_damaged_seat_is_set_aside_and_blocks_no_other(home, junk):
    sit(home, SAM, "Sam").close()
    (home / "seats" / f"{'0' * 16}-7.state").write_bytes(junk)
    files = SeatFiles(home, CERTIFICATE, SAM, watch=False)
    files.close()
    assert files.saved.sat.name == "Sam"
    assert [path.read_bytes() for path in files.set_aside] == [junk]
