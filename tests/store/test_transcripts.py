"""Finding, reopening and naming transcripts in a folder that is not tidy."""

import os
from datetime import datetime
from pathlib import Path

import pytest

from fichead_net.store.disk import DamagedError
from fichead_net.store.home import game_date, new_stamp, past_games
from fichead_net.store.transcripts import Transcript
from fichead_net.transcript.container import TRANSCRIPT, header, unwrap, wrap

FIXTURES = Path(__file__).parents[1] / "fixtures" / "1"
GAME = (FIXTURES / "open.fichead").read_bytes()
RECORDS = unwrap(TRANSCRIPT, GAME).items
OURS = "2026-01-02-2000-ab-host.fichead"
COPY = "2026-01-02-2000-ab-host (1).fichead"


def save(home, name, data):
    (home / "games").mkdir(parents=True, exist_ok=True)
    (home / "games" / name).write_bytes(data)
    return home / "games" / name


def file_of(records):
    return header(TRANSCRIPT) + b"".join(map(wrap, records))


def reopen(home, *more):
    transcript = Transcript(home)
    records = transcript.reopen("ab-host")
    for record in more:
        transcript.add(record)
    transcript.close()
    return records


@pytest.mark.parametrize("torn", [GAME[:-1], GAME[:-30] + bytes(30)], ids=["cut", "zeros"])
def test_a_power_cut_costs_only_the_last_record_and_the_file_goes_on(home, torn):
    path = save(home, OURS, torn)
    assert reopen(home, RECORDS[-1]) == RECORDS[:-1]
    assert path.read_bytes() == GAME


@pytest.mark.parametrize("size", [0, 5, len(header(TRANSCRIPT)) + 9])
def test_a_file_cut_off_before_its_first_record_holds_no_game(home, size):
    save(home, OURS, GAME[:size])
    assert reopen(home) == []


@pytest.mark.parametrize(
    "copy",
    [file_of(RECORDS[:5]), b"junk", (FIXTURES / "blind.fichead").read_bytes()],
    ids=["older", "junk", "another game"],
)
def test_a_copy_beside_the_transcript_is_not_loaded(home, copy):
    ours = save(home, OURS, file_of(RECORDS[:9]))
    os.utime(ours, (0, 0))
    beside = save(home, COPY, copy)
    assert reopen(home, RECORDS[9]) == RECORDS[:9]
    assert ours.read_bytes() == file_of(RECORDS[:10])
    assert beside.read_bytes() == copy


def test_a_copy_that_goes_further_brings_the_transcript_up_to_date(home):
    ours = save(home, OURS, file_of(RECORDS[:5]))
    save(home, COPY, file_of(RECORDS[:9]))
    assert reopen(home) == RECORDS[:9]
    assert ours.read_bytes() == file_of(RECORDS[:9])


def test_a_copy_alone_is_not_trusted_to_be_the_latest(home):
    save(home, COPY, GAME)
    assert reopen(home) == []


def test_an_altered_record_is_damage_but_signed_records_out_of_order_are_left_to_the_verifier(home):
    altered = GAME.replace(RECORDS[4], RECORDS[4][:-1] + bytes([RECORDS[4][-1] ^ 1]))
    path = save(home, OURS, altered)
    with pytest.raises(DamagedError):
        reopen(home)
    assert path.read_bytes() == altered
    evidence = [*RECORDS[:4], RECORDS[9]]
    save(home, OURS, file_of(evidence))
    assert reopen(home) == evidence


def test_games_are_in_the_order_of_their_stamps_whenever_they_were_touched(home):
    names = [OURS, COPY, "2025-12-31-2359-cd-host.fichead", "for Ann.fichead"]
    for age, name in enumerate(names):
        os.utime(save(home, name, b""), (age, age))
    save(home, f"._{OURS}", b"")
    assert [path.name for path in past_games(home)] == names
    assert game_date(Path(OURS)) == datetime(2026, 1, 2, 20, 0)
    assert game_date(Path("2026-13-45-9999-ab-host.fichead")) is None


def test_games_begun_in_one_minute_have_their_own_files_and_keep_their_order(home):
    begun = []
    for name in ("cc-watched", "cc-watched", "ff-host", "aa-host"):
        transcript = Transcript(home)
        transcript.begin(name, 2)
        transcript.close()
        begun.append(transcript.path)
    assert past_games(home) == begun[::-1]


def test_stamps_keep_their_order_across_the_end_of_a_minute(home):
    now = datetime(2026, 1, 2, 20, 0, 59)
    begun = [save(home, f"{new_stamp(home / 'games', now)}-{n}-host.fichead", b"") for n in "dcba"]
    assert len({game_date(path) for path in begun}) == 4
    assert past_games(home) == begun[::-1]
