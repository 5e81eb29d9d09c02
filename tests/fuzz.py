"""Fuzz targets. hypothesis drives them in the tests, and atheris for longer:

pip install atheris && python -m tests.fuzz -max_total_time=300
"""

import asyncio
import html
import re
import sys
from contextlib import suppress
from functools import cache
from itertools import chain
from random import Random

import msgpack


def frames(data):
    """How many messages the stream held."""
    from fichead_net.transcript.codec import DecodeError
    from fichead_net.wire.frames import FrameError, Framer
    from fichead_net.wire.messages import read_down, read_up

    count = 0
    with suppress(FrameError):
        for payload in chain([data], Framer(4096).feed(data)):
            for read in (read_up, read_down):
                with suppress(DecodeError):
                    count += bool(read(payload))
    return count


def file(data):
    from fichead_net.transcript.container import TRANSCRIPT, ForeignFileError, header
    from tests.support.recording import audit_bytes

    for whole in (data, header(TRANSCRIPT) + data):
        with suppress(ForeignFileError):
            audit_bytes(whole)


@cache
def _games():
    from fichead_net.rules.house import HouseRule
    from fichead_net.transcript.entries import DealKind
    from tests.sim.world import World
    from tests.support.recording import Recording, format_1_game, game, game_with_bob_held

    with_stand_ins = World(3, turn_ms=1000, rules=(HouseRule.FIRST_OUT,))
    with_stand_ins.guests[1].strategy = None
    timed_out = Recording(with_stand_ins.play_out())
    return [*map(game, DealKind), timed_out, game_with_bob_held(), format_1_game()]


def _mutated(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.8:
        keys = list(value) if isinstance(value, dict) else range(len(value))
        changed, key = value.copy(), rng.choice(keys)
        changed[key] = _mutated(value[key], rng)
        return changed
    if isinstance(value, list):
        return rng.choice([value[1:], value[::-1], value + value[:1], []])
    if isinstance(value, bytes):
        return rng.choice([None, bytes(len(value)), rng.randbytes(len(value)), value[1:]])
    if isinstance(value, str | float) and rng.random() < 0.5:
        return rng.choice(["", "Ann", "Bob", "\x1b[2J<b>", "x" * 1000, 1e308, float("nan")])
    kinds = ["forfeit", "hold", "fold", "drop", "keys", "call-off"]
    return rng.choice([None, -1, 0, 1, 2, 5, 6, 51, 52, 2**32 - 1, True, False, *kinds])


def signed_entries(data):
    """A random byte never gets past a signature. So: a real entry, altered or misplaced, and then
    signed with the right keys."""
    from fichead_net.board.findings import Fault
    from fichead_net.board.verifier import step

    rng = Random(data)
    game = rng.choice(_games())
    at = rng.randrange(1, len(game.entries))
    history = game.histories[at - 1]
    source = rng.choice(_games()) if rng.random() < 0.3 else game
    entry = dict(game.entries[at] if rng.random() < 0.6 else rng.choice(source.entries))
    if "body" in entry and rng.random() < 0.8:
        entry["body"] = msgpack.packb(_mutated(msgpack.unpackb(entry["body"]), rng))
    elif rng.random() < 0.7:
        entry = _mutated(entry, rng)
    try:
        step(history, game.sign(history, entry))
    except Fault:
        return "fault"
    return "history"


def phone_requests(data):
    """Bodies as they come, and then well-formed taps in any order at a front that is in a game."""
    asyncio.run(_phone_requests(data))


async def _phone_requests(data):
    import msgspec

    from fichead_net.web.requests import NOT_A_REQUEST, Do, Poll, Sheet, Tap
    from tests.support.phones import front_showing

    for kind in (Poll, Tap):
        with suppress(*NOT_A_REQUEST):  # which the server answers with 400
            msgspec.json.decode(data, type=kind)
    rng = Random(data)
    front = front_showing(rng.choice(_views()))
    text = data.decode(errors="replace")
    for _ in range(4):
        name = rng.choice([text, "Leave", "Resign", "Your name", str(rng.randrange(52))])
        cards = tuple(rng.choices(range(52), k=rng.randrange(4)))
        turn = front.draw(rng.choice(list(Sheet))).turn
        do = rng.choice([one for one in Do if one is not Do.HINT])  # which starts a search
        front.tap(Tap(token="", id="", do=do, name=name, text=text, cards=cards, turn=turn))


def hosts_view(data):
    """Taps on the host's view, in any order. Gives the orders that came of them."""
    return asyncio.run(_hosts_view(data))


async def _hosts_view(data):
    from msgspec.structs import replace

    from fichead_net.hosting.doors import _without_a_seat
    from fichead_net.options import Hosting
    from fichead_net.orders import HostPanel, SeatClaim
    from fichead_net.seat.view import Update
    from fichead_net.web.requests import Do, Sheet, Tap
    from fichead_net.web.screens import HostsView
    from tests.support.gallery import INVITATION

    rng = Random(data)
    text = data.decode(errors="replace")
    orders = []
    page = HostsView(INVITATION, orders.append)
    panel = HostPanel(Hosting(online=True, phone=True), claims=(SeatClaim("Bob", "::1", 1),))
    for _ in range(2):
        page.show(_without_a_seat(Update(replace(rng.choice(_views()), host=panel), ())))
        for _ in range(3):
            drawing = page.draw(Sheet.MENU)
            shown = drawing.page + drawing.sheet
            name = rng.choice([text, *re.findall('(?:value|data-name)="([^"]*)"', shown)])
            value = rng.choice([text, *re.findall("<option[^>]*>([^<]*)", shown)])
            do = rng.choice([Do.CHOOSE, Do.PICK, rng.choice(list(Do))])
            page.tap(Tap(token="", id="", do=do, name=html.unescape(name), text=value))
    return orders


def messages_inside(data):
    """Real messages, altered, from one who is past the handshake: each way, and then drawn."""
    return asyncio.run(_messages_inside(Random(data)))


async def _messages_inside(rng):
    from msgspec.structs import replace

    from fichead_net.audit.standings import Standing
    from fichead_net.orders import HostOrder
    from fichead_net.transcript.codec import encode
    from fichead_net.wire import messages as wire
    from tests.sim.scenes import lobby

    def altered(message):
        return msgpack.packb(_mutated(msgpack.unpackb(encode(message)), rng))

    world = lobby(2)
    ann, bob = world.guests
    if rng.random() < 0.5:
        bob.strategy = None
        world.host.order(HostOrder.START)
        world.until(lambda: bob.view.my_turn)
    up = [wire.Queue(True, True), wire.Present(True), wire.Attending(False, True), wire.Rename("A")]
    ann.connection.up.send(altered(rng.choice(up)))
    world.wait(0.2)

    room = replace(
        bob.view.room,
        watchers=("Col", "a table view"),
        screens=("a table view",),
        ready=("Ann",),
        unready=("Bob",),
        starts_in_ms=5000,
        standings=(Standing(0, "Ann", games=1, wins=1, points=1), Standing(1, "Bob", games=1)),
        league=(wire.Ranking("Ann", 2, 2, 2, 1.0, 1), wire.Ranking("Bob", 2, 0, 0, 0.0)),
    )
    countdown = wire.Countdown((wire.Wait(0, 9000, wire.Outcome.FOLD),), pause_ms=2000)
    bob.updates = []
    bob.step(bob.machine.receive, altered(rng.choice([room, room, countdown])))
    assert "\x1b" not in await _in_each_front_end(bob.updates[-1])
    return "refused" if bob.stopped else "taken"


async def _in_each_front_end(update):
    from fichead_net.ui import answers
    from fichead_net.web.requests import Sheet
    from fichead_net.web.screens import TableView
    from tests.support.driver import Visit
    from tests.support.gallery import INVITATION
    from tests.support.phones import front_showing

    television = TableView(INVITATION)
    television.show(update)
    pages = [television.draw(Sheet.NONE), front_showing(update.view).draw(Sheet.MENU)]
    screen = await Visit.begin(update, hosting=False)
    return "".join([screen.text, *answers.table(update.view), *(one.page for one in pages)])


@cache
def _views():
    from tests.support.views import bobs_turn, lobby, over, turn

    return [view() for view in (bobs_turn, lobby, over, turn)]


def any_target(data):
    targets = [frames, file, signed_entries, phone_requests, hosts_view, messages_inside]
    targets[sum(data[:1]) % len(targets)](data[1:])


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["fichead_net"]):
        import tests.sim.world
        import tests.support.gallery  # noqa: F401
    atheris.Setup(sys.argv, any_target)
    atheris.Fuzz()
