import os
from pathlib import Path

import pytest

from fichead_net.effects import WriteJournal
from fichead_net.seat.saved import Sat
from fichead_net.store.disk import StoreError
from fichead_net.store.journal import Journal
from fichead_net.store.seats import Asked, SeatFiles
from fichead_net.store.settings import Settings, SettingsFile, Suits
from fichead_net.store.transcripts import Transcript
from fichead_net.transcript.codec import encode
from fichead_net.transcript.container import TRANSCRIPT, unwrap

CERTIFICATE = bytes(32)


def test_a_torn_note_is_dropped_and_the_journal_goes_on(home):
    journal = Journal(home / "one.state", "seat")
    journal.add(b"first")
    journal.add(b"second")
    os.truncate(journal.path, journal.path.stat().st_size - 2)
    assert journal.read() == [b"first"]
    journal.add(b"third")
    assert journal.read() == [b"first", b"third"]


@pytest.mark.parametrize("zeros", range(1, 15))
def test_zeros_from_a_power_cut_cost_only_the_last_note(home, zeros):
    journal = Journal(home / "one.state", "seat")
    journal.replace(b"first\0", b"second")
    journal.path.write_bytes(journal.path.read_bytes()[:-zeros] + bytes(zeros + 20))
    assert journal.read() == [b"first\0"]


def test_zeros_from_a_power_cut_cost_only_the_last_record(home):
    data = (Path(__file__).parents[1] / "fixtures" / "1" / "open.fichead").read_bytes()
    (home / "games").mkdir(parents=True)
    (home / "games" / "date-game-2.fichead").write_bytes(data[:-30] + bytes(30))
    transcript = Transcript(home)
    assert transcript.reopen("game") == unwrap(TRANSCRIPT, data).items[:-1]
    transcript.close()


def test_a_damaged_journal_is_reported_and_left_as_it_is(home):
    journal = Journal(home / "one.state", "seat")
    journal.replace(b"first", b"second")
    journal.path.write_bytes(damaged := journal.path.read_bytes().replace(b"first", b"fIrst"))
    with pytest.raises(StoreError, match="is damaged"):
        journal.read()
    assert journal.path.read_bytes() == damaged


def test_a_transcript_reopens_less_its_torn_end(home):
    transcript = Transcript(home)
    transcript.begin("game")
    for record in (b"one", b"two"):
        transcript.add(record)
    transcript.close()
    os.truncate(transcript.path, transcript.path.stat().st_size - 1)
    assert transcript.reopen("game") == [b"one"]
    transcript.add(b"three")
    transcript.close()
    assert transcript.reopen("game") == [b"one", b"three"]
    transcript.close()
    os.truncate(transcript.path, 5)
    assert transcript.reopen("game") == []


def test_two_spectators_never_share_a_file(home):
    first, second = Transcript(home), Transcript(home)
    for transcript in (first, second):
        transcript.begin("same")
        transcript.close()
    assert first.path != second.path


def sit(home, asked, given):
    files = SeatFiles(home, CERTIFICATE, asked, watch=False)
    if not files.saved.sat:
        files.effect_store.store(WriteJournal(encode(Sat(bytes(32), bytes(32), given, "game"))))
    return files


def found(home, asked, certificate=CERTIFICATE, watch=False):
    files = SeatFiles(home, certificate, asked, watch=watch)
    files.close()
    return files.saved.sat and files.saved.sat.name


def test_a_seat_is_taken_back_by_name_unless_a_running_client_holds_it(home):
    sam = Asked("Sam", by_default=False)
    first, second = sit(home, sam, "Sam"), sit(home, sam, "Sam 2")
    assert found(home, sam) is None
    second.close()
    assert found(home, Asked("sam ", False)) == "Sam 2"
    first.close()
    assert [found(home, Asked(name, False)) for name in ("Sam", "Sam 2", "Jo")] == [
        "Sam",
        "Sam 2",
        None,
    ]
    assert found(home, sam, certificate=b"\1" * 32) is None
    assert found(home, sam, watch=True) is None


def test_the_same_command_finds_its_seat_though_the_default_name_has_changed(home):
    sit(home, Asked("root", by_default=True), "root").close()
    assert found(home, Asked("Jo", by_default=True)) == "root"
    assert found(home, Asked("Jo", by_default=False)) is None


def test_settings_are_remembered(home):
    chosen = Settings('Tom "&" Jò 🂡\\', bell=False, suits=Suits.LETTERS, address="[::1]:5")
    SettingsFile(home).save(chosen)
    assert SettingsFile(home).settings == chosen


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_may_be_edited_as_people_do(home, encoding):
    home.mkdir()
    text = '# mine\r\nformat = "1"\r\nName =\xa0" Mòrag "\r\n  BELL="false"\r\nsuits = "Letters"'
    (home / "settings.toml").write_bytes(text.encode(encoding))
    assert SettingsFile(home).settings == Settings("Mòrag", bell=False, suits=Suits.LETTERS)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"name = ", "Invalid value"),
        (b"\xff\x00\xfe", "decode"),
        (b'bell = "loud"', "`bell`"),
        (b"bel = true", "no setting called bel"),
        (b"format = 2", "only format 1"),
        (b'name = "' + b"x" * 30 + b'"', "24 characters"),
        (b"a = " + b"[" * 5000, "recursion"),
        (b"#" * 20_000, "over 16 KiB"),
    ],
    ids=range(8),
)
def test_damaged_settings_give_a_message_and_are_left_alone(home, data, words):
    home.mkdir()
    (home / "settings.toml").write_bytes(data)
    file = SettingsFile(home)
    assert words in file.problem
    assert file.settings == Settings()
    file.save(Settings("Jo"))
    assert file.path.read_bytes() == data
