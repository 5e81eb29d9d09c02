"""Every kind of record, offered at every stage of both deals, against the specification's table."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import get_args

import msgpack
import pytest
from msgspec.structs import replace

from fichead_net.board.blind_deal import MOST_RESTARTS, places_due
from fichead_net.board.board import Stage
from fichead_net.board.findings import Fault
from fichead_net.board.history import History, Opened
from fichead_net.board.verifier import step
from fichead_net.rules.hand import Phase
from fichead_net.transcript import entries
from fichead_net.transcript.entries import DealKind, Slip
from fichead_net.transcript.records import NOTHING_BEFORE, body_of, sign_record
from tests.support.recording import MockTable, format_1_game, game, game_with_bob_held, kinds

PAGE = Path(__file__).parents[2] / "protocol" / "stages.md"
SEATS = range(3)
ONLY_IN = {"shuffle": DealKind.OPEN, "lock": DealKind.BLIND, "keys": DealKind.BLIND}
UNBEGUN = Opened(opening=None, table_id=NOTHING_BEFORE)  # something to sign a first record over


def read_table():
    """The stages, and for each kind of record what the table says of it at each."""
    lines = PAGE.read_text(encoding="utf-8").partition("## What may come next")[2].splitlines()
    rows = [line.strip("|").split("|") for line in lines if line.startswith("|")]
    (_, *stages), _, *rows = [[cell.strip(" `") for cell in row] for row in rows]
    table = {
        tuple(kind.split("` of `")): dict(zip(stages, cells, strict=True)) for kind, *cells in rows
    }
    return stages, table


STAGES, TABLE = read_table()


def stage_of(history):
    if history is None:
        return "start"
    if isinstance(history, Opened):
        return "roster"
    if history.board.stage is Stage.MOVE:
        return "exchange" if history.board.hand.phase is Phase.EXCHANGE else "tricks"
    return "over" if history.board.has_ended else history.board.stage.name.lower()


@cache
def moments(deal):
    """By stage: some moments of real games, each with its game and the entry that came next."""
    if deal is DealKind.OPEN:  # so that there is someone who could be dropped
        table = MockTable(game())
        table.play_hand(moving_for=[1])
        table.finish()
        games = [(game(), table.records)]
    else:
        games = [(one, one.records) for one in (game_with_bob_held(), format_1_game())]
    found = {}
    for recording, records in games:
        met = {}
        history = None
        for record in records:
            entry = msgpack.unpackb(body_of(record))
            met.setdefault((stage_of(history), kind_of(entry)), (recording, history, entry))
            history = step(history, record)
        met["over", None] = recording, history, recording.entries[-1]
        for (stage, _), moment in met.items():
            found.setdefault(stage, []).append(moment)
    return found


def bodies(history, true_next):
    """One well-formed act and declaration of every type, as near to fitting here as can be."""
    for deal in DealKind:
        by_kind = {kinds(entry): entry for entry in reversed(game(deal).entries) if "body" in entry}
        yield from (msgpack.unpackb(entry["body"]) for entry in by_kind.values())
    yield {"type": "challenge"}
    yield {"type": "resign"}
    yield {"type": "discard", "count": 0, "seal": bytes(32), "timed_out": False}
    yield {"type": "blind-discard", "places": [], "timed_out": False}
    if "body" in true_next:
        yield msgpack.unpackb(true_next["body"])
    if "act" in true_next:
        yield true_next["act"]
    if isinstance(history, History):
        shuffle, made = history.board.turn_id
        for seat in history.board.hand.order:
            places = places_due(history.board.hand, seat)
            keys = [b"\1" + bytes(31)] * len(places)
            yield {"type": "keys", "shuffle": shuffle, "step": made, "places": places, "keys": keys}


def offers(recording, history, true_next):
    """The best tries at every kind of entry: real ones, and ones made to fit, for every seat."""
    yield true_next
    for one in (DealKind.OPEN, DealKind.BLIND):
        by_type = {entry["type"]: entry for entry in reversed(game(one).entries)}
        yield from (entry for entry in by_type.values() if "body" not in entry)
    if isinstance(history, History):
        board = history.board
        links = [secret.links[board.shuffle] for secret in recording.secrets.values()]
        yield {"type": "draw", "links": links, "link": recording.secret.links[board.shuffle]}
        yield {"type": "shuffle", "links": links}
        yield {"type": "blind-close", "links": links}
        yield {"type": "end", "winners": board.game.winners, "scores": board.game.scores}
    every_body = list(bodies(history, true_next))
    yield {"type": "call-off", "missing": None}
    for seat in SEATS:
        yield from ({"type": kind, "seat": seat} for kind in ("drop", "forfeit", "hold", "fold"))
        for body in every_body:
            yield {"type": "move", "seat": seat, "body": msgpack.packb(body)}
            yield {"type": "aside", "seat": seat, "body": msgpack.packb(body)}
            act = {**body, "timed_out": True} if "timed_out" in body else body
            yield {"type": "stand-in", "seat": seat, "act": act}


def slip(recording, history):
    """Seat 0's cards, tied to the latest shuffle if there has been one."""
    tie = getattr(getattr(history, "deal", None), "shuffled_at", b"")
    size = history.board.hand.size if isinstance(history, History) else 7
    cards = tuple(range(size))
    return sign_record(
        recording.secret.key, tie or (history or UNBEGUN).head, Slip(0, False, cards)
    )


def kind_of(entry):
    return ("stand-in", entry["act"]["type"]) if "act" in entry else kinds(entry)


@pytest.mark.parametrize(
    ("deal", "stage"),
    [(deal, stage) for deal in DealKind for stage in STAGES if ONLY_IN.get(stage, deal) is deal],
)
def test_the_verifier_takes_just_what_the_specification_allows(deal, stage):
    offered = set()
    taken = set()
    met = moments(deal)[stage]
    if stage == "lock":  # a fold comes here only once the restarts are used up
        recording = game(deal)
        history, true_next = recording.before("lock", 3)
        tired = replace(history, deal=replace(history.deal, restarts=MOST_RESTARTS))
        met = [*met, (recording, tired, true_next)]
    for recording, history, true_next in met:
        tries = [
            (kind_of(entry), recording.sign(history or UNBEGUN, entry))
            for entry in offers(recording, history, true_next)
        ]
        for kind, record in [*tries, (("slip",), slip(recording, history))]:
            offered.add(kind)
            with suppress(Fault):
                step(history, record)
                taken.add(kind)
    assert offered >= TABLE.keys()
    assert taken == {kind for kind, row in TABLE.items() if row[stage] in (deal, "both")}


def test_the_table_leaves_out_no_stage_and_no_kind():
    def tags(union):
        return {kind.__struct_config__.tag for kind in get_args(union)}

    assert set(STAGES) == {stage for deal in DealKind for stage in moments(deal)}
    assert {kind[0] for kind in TABLE} == tags(entries.Entry)
    assert {kind[1] for kind in TABLE if kind[0] == "move"} == tags(entries.Act)
    assert {kind[1] for kind in TABLE if kind[0] == "aside"} == tags(entries.Declaration)
    for stage, deal in ONLY_IN.items():
        assert {row[stage] for row in TABLE.values()} == {"", deal}
