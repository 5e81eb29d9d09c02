"""Whatever bytes arrive, only our own errors come out."""

from collections import Counter

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import inspect

from fichead_net.board.findings import Code
from fichead_net.transcript.codec import MAX_DEPTH, DecodeError, encode
from fichead_net.transcript.container import (
    MAX_FILE,
    TRANSCRIPT,
    ForeignFileError,
    header,
    unwrap,
    wrap,
)
from fichead_net.transcript.entries import Act, Declaration, Entry, read_act
from fichead_net.wire.frames import FrameError, Framer, frame
from fichead_net.wire.messages import Down, Hello, Up, read_up
from tests import fuzz
from tests.support.marks import slow
from tests.support.recording import audit_bytes, file, game

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats()
    | st.text(max_size=5)
    | st.binary(max_size=33),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["type", "seat", "cards", "x"]), inner)
    ),
    max_leaves=10,
)


@given(st.binary(max_size=200) | values.map(msgpack.packb).map(frame))
def test_whatever_follows_a_message_gives_more_messages_or_our_errors(data):
    assert fuzz.frames(frame(encode(Hello(2))) + data) >= 1


@given(st.binary(max_size=200) | st.lists(st.binary(max_size=150).map(wrap)).map(b"".join))
def test_made_up_bytes_after_true_records_pass_no_check_and_accuse_no_one(data):
    checked = audit_bytes(file(game().records[:5]) + data)
    assert len(checked.passed) == 5
    assert {finding.code for finding in checked.findings} <= {
        Code.ALTERED,
        Code.CUT_SHORT,
        Code.DAMAGED,
        Code.UNFINISHED,
    }


@pytest.mark.parametrize("seeds", [150, slow(2000)])
def test_any_entry_that_a_table_might_sign_gives_a_history_or_a_fault(seeds):
    outcomes = Counter(fuzz.signed_entries(seed.to_bytes(2)) for seed in range(seeds))
    assert outcomes["fault"] > outcomes["history"] > seeds / 50


@pytest.mark.parametrize("seeds", [20, slow(600)])
def test_an_altered_room_or_countdown_is_refused_or_else_drawn_as_text(seeds):
    outcomes = {fuzz.messages_inside(seed.to_bytes(2)) for seed in range(seeds)}
    assert outcomes == {"refused", "taken"}


@given(st.lists(st.binary(max_size=40), max_size=6), st.integers(1, 9))
def test_frames_survive_any_split(payloads, size):
    stream, framer = b"".join(map(frame, payloads)), Framer(40)
    pieces = (stream[at : at + size] for at in range(0, len(stream), size))
    assert [payload for piece in pieces for payload in framer.feed(piece)] == payloads


def test_an_oversized_frame_is_refused_from_its_length_alone():
    with pytest.raises(FrameError, match="over the limit of 40"):
        list(Framer(40).feed((41).to_bytes(4)))


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize(
    "data",
    [
        msgpack.packb({"type": "hello", "version": True}),
        msgpack.packb({"type": "hello", "version": 1.0}),
        msgpack.packb({"type": "hello", "version": msgpack.Timestamp(1)}),
        msgpack.packb({"type": "hello", "version": 1}) + b"\0",
        msgpack.packb({"type": "hello", "version": 1, "later": nested(8)}),
        msgpack.packb({"type": "hello", "version": 1, "later": [0] * 513}),
        msgpack.packb({"type": "hello", "version": 1, "later": dict.fromkeys(map(str, range(33)))}),
        msgpack.packb({"type": "guess", "message": "QUJD"}),
        msgpack.packb({"type": "unheard-of"}),
        msgpack.packb({1: 2}),
        b"\x83\xa4type\xa5hello\xa7version\x01\xa7version\x02",
        b"\x82\xa4type\xa3say\xa4text\xa3\xed\xa0\x80",
        b"\x91" * 4000,
        b"\xdd\xff\xff\xff\xff" * 800,
    ],
    ids=lambda data: data[:24].hex(),
)
def test_a_malformed_message_is_refused(data):
    with pytest.raises(DecodeError):
        read_up(data)


def test_messages_may_gain_fields_but_signed_data_may_not():
    assert read_up(msgpack.packb({"type": "hello", "version": 2, "later": nested(7)})) == Hello(2)
    with pytest.raises(DecodeError):
        read_act(msgpack.packb({"type": "play", "cards": [1], "later": 0}))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a Fichead transcript"),
        (b"Dear Sir", "not a Fichead transcript"),
        (header("seat"), "not a Fichead transcript"),
        (b"fichead transcript 3\n", "has format 3, and this Fichead reads up to 2"),
        (header(TRANSCRIPT) + bytes(MAX_FILE), "over 8 MiB"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_transcript_says_why(data, reason):
    with pytest.raises(ForeignFileError, match=reason):
        unwrap(TRANSCRIPT, data)


def test_a_torn_end_is_dropped_and_a_damaged_length_is_not_taken_for_one():
    whole = header(TRANSCRIPT) + wrap(b"first")
    for tail in [*(wrap(b"second")[:at] for at in range(10)), bytes(50)]:
        contents = unwrap(TRANSCRIPT, whole + tail)
        assert (contents.items, contents.whole, contents.damaged) == ([b"first"], len(whole), False)
    assert unwrap(TRANSCRIPT, whole + b"\x40" + wrap(b"second")[1:]).damaged


def depth_of(kind):
    """The most maps and arrays that a value of this type can have, one inside another."""
    if isinstance(kind, inspect.UnionType):
        return max(map(depth_of, kind.types))
    if isinstance(kind, inspect.StructType):
        return 1 + max((depth_of(field.type) for field in kind.fields), default=0)
    if isinstance(kind, inspect.TupleType):
        return 1 + max(map(depth_of, kind.item_types))
    if isinstance(kind, inspect.CollectionType):
        return 1 + depth_of(kind.item_type)
    assert not isinstance(kind, inspect.AnyType | inspect.DictType | inspect.RawType)
    return 0


@pytest.mark.parametrize("kind", [Up, Down, Entry, Act, Declaration], ids=range(5))
def test_what_we_would_write_ourselves_is_never_too_deep(kind):
    """The decoder relies on this when it takes no second look."""
    assert 0 < depth_of(inspect.type_info(kind)) <= MAX_DEPTH
