"""The lobby, the password and the limits, on the simulated network."""

import msgpack
import pytest
from msgspec.structs import replace

from fichead_net.fairness.keys import SigningKey
from fichead_net.options import Route
from fichead_net.orders import ChangeOption, HostOrder, Remove
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import Exit, Seated
from fichead_net.table.connection import Origin
from fichead_net.transcript.codec import encode
from fichead_net.wire import limits
from fichead_net.wire import messages as wire
from tests.sim.scenes import arrive, lobby, names, notices
from tests.sim.world import CERTIFICATE, Caller, World

HELLO = encode(wire.Hello(wire.VERSION))


def test_names_that_could_be_confused_are_told_apart():
    world = lobby(1)
    for name in ("Sam", "sam ", "ＳＡＭ", "S am"):
        arrive(world, name)
    assert names(world.guests[0]) == ["Ann", "Sam", "sam 2", "ＳＡＭ 3", "S am 4"]


@pytest.mark.parametrize(("name", "words"), [(" ", "at least one letter"), ("x" * 25, "24 char")])
def test_a_bad_name_is_refused(name, words):
    assert words in arrive(lobby(), name).stopped.reason


def test_a_full_table_and_a_game_in_play_both_mention_watching():
    assert arrive(lobby(6), "Gus").stopped.reason.startswith("The table is full. To look on")
    world = World()
    world.until(lambda: world.board)
    stopped = arrive(world, "Gus").stopped
    assert (stopped.exit, stopped.reason) == (
        Exit.LOST,
        "The game has already begun. To look on, join with --watch.",
    )


@pytest.mark.parametrize(
    ("version", "told_guest", "told_host"),
    [(3, "this computer", "an older"), (1, "the host's computer", "a newer")],
)
def test_both_sides_of_a_mixed_table_are_told_which_computer_to_update(
    monkeypatch, version, told_guest, told_host
):
    world = lobby(1)
    monkeypatch.setattr("fichead_net.table.handshake.VERSION", version)
    assert arrive(world, "Bob").stopped.reason == (
        f"The table speaks protocol version {version}, and this Fichead speaks version 2. "
        f"Update Fichead on {told_guest}."
    )
    assert f"10.0.0.2 could not join, as they have {told_host} Fichead" in notices(world.guests[0])


@pytest.mark.parametrize("password", ["", "sesame"])
def test_one_who_is_not_near_gets_in_only_where_there_is_a_password(password):
    world = lobby(1, password=password)
    far = Origin("203.0.113.9", is_near=False)
    guests = [arrive(world, f"Far {n}", address=far, password=password) for n in range(5)]
    told = notices(world.guests[0])
    assert all(guest.view.connected == bool(password) for guest in guests)
    if not password:
        assert "only people on its own network" in guests[0].stopped.reason
        assert told.count("a table with a password would let them in") == limits.REPORT_RATE.burst


def test_only_the_hosts_guests_can_be_marked_as_run_by_the_host_and_they_must_be():
    for address, claim in [("10.0.0.9", True), (Origin("10.0.0.9", Route.SSH), False)]:
        world = lobby()
        arrive(world, "Sam", address=address, route=Route.SSH if claim else Route.NETWORK)
        world.host.order(HostOrder.START)
        world.wait(5)
        assert world.board is None


def test_the_host_removes_a_player_sets_the_terms_and_starts():
    world = lobby(3)
    _, bob, col = world.guests
    world.host.order(Remove(" bob"))
    world.host.order(ChangeOption("rules", (HouseRule.FIRST_OUT,)))
    world.wait(1)
    assert "removed you" in bob.stopped.reason
    assert col.view.room.terms.rules == (HouseRule.FIRST_OUT,)
    world.host.order(HostOrder.START)
    history = world.play_out().host.audit().history
    assert (history.board.names, history.opening.rules) == (("Ann", "Col"), (HouseRule.FIRST_OUT,))


def test_one_player_cannot_start():
    world = lobby(1)
    world.host.order(HostOrder.START)
    world.wait(1)
    assert "takes two" in world.guests[0].heard(wire.Notice)[-1].text
    assert world.board is None


def test_one_who_drops_in_the_lobby_replaces_their_own_dead_connection():
    world = lobby()
    bob = world.guests[1]
    bob.connection.ends.pop(0)  # the table never hears of it
    bob.connection.cut(0)
    world.until(lambda: len(bob.heard(Seated)) == 2)
    world.wait(1)
    assert names(bob) == ["Ann", "Bob"]


def test_a_guest_that_never_answers_the_offer_is_turned_out():
    world = lobby()
    caller = Caller(world)
    caller.say(HELLO, encode(wire.Join("Mute")))
    world.host.order(HostOrder.START)
    world.wait(limits.TIME_TO_SIT + 1)
    assert "did not answer" in caller.heard[-1].reason
    assert (world.board, names(world.guests[0])) == (None, ["Ann", "Bob"])


def test_a_rematch_has_fresh_keys_and_keeps_a_tally():
    world = World(2).play_out()
    first = world.history
    world.host.order(HostOrder.START)
    world.until(lambda: world.board and world.board.game.winners)
    second = world.play_out().history
    world.wait(1)

    def secrets(history):
        return {
            part
            for one in (history.opening, *history.charter.commits)
            for part in (one.key, one.tip)
        }

    assert len(secrets(first) | secrets(second)) == 12
    wins = [member.wins for member in world.guests[1].view.room.members]
    assert wins == [
        (first.board.game.winners + second.board.game.winners).count(seat) for seat in (0, 1)
    ]
    assert world.guests[1].transcript == world.host.transcript


def test_one_who_missed_the_end_can_still_fetch_it_during_the_rematch():
    world = World(3)
    world.until(lambda: world.board and len(world.board.closed) == 1)
    col = world.guests[2]
    col.sleep()
    first = world.play_out(world.guests[:2]).host.transcript
    world.host.order(HostOrder.START)
    world.wait(1)
    col.asleep = False
    assert world.play_out([col]).guests[2].transcript == first


def test_the_same_password_matches_however_its_accent_is_spelt():
    world = lobby(1, password="f\u00e0ilte")
    assert arrive(world, "Mac", password="fa\u0300ilte ").view.connected


@pytest.mark.parametrize(("given", "words"), [("", "has a password"), ("no", "not the table's")])
def test_without_the_password_no_one_gets_in_or_learns_anything(given, words):
    guest = arrive(lobby(password="sesame"), "Eve", password=given, watch=True)
    assert guest.stopped.wants_password
    assert words in guest.stopped.reason
    assert {type(wire.read_down(data)) for data in guest.received} <= {wire.Greeting, wire.Answer}


def test_skipping_or_botching_the_exchange_does_not_help():
    world = lobby(password="sesame")
    for message in (wire.Join("Eve"), wire.Guess(b"A" + bytes(32)), wire.Guess(b"")):
        assert isinstance(Caller(world).say(HELLO, encode(message)), wire.Goodbye)
    assert names(world.guests[0]) == ["Ann", "Bob"]


def test_a_client_with_a_password_refuses_a_table_that_asks_for_none():
    assert "has no password" in arrive(lobby(), "Col", password="sesame").stopped.reason


def test_guesses_are_limited_without_locking_out_those_who_are_seated():
    world = World(2, password="sesame")
    bob = world.guests[1]
    bob.strategy = None
    world.until(lambda: bob.view.my_turn)
    guess = encode(wire.Guess(b"A" + SigningKey(bytes(32)).public))
    answers = [Caller(world, bob.address).say(HELLO, guess) for _ in range(10)]
    assert [type(answer) for answer in answers] == [wire.Answer] * 8 + [wire.Goodbye] * 2
    assert "too many wrong passwords" in answers[-1].reason
    bob.crash()
    bob.guest = replace(bob.guest, password="")
    bob.start()
    world.wait(1)
    assert len(bob.heard(Seated)) == 2
    assert bob.view.my_turn


def test_guesses_from_many_addresses_are_limited_too():
    world = lobby(1, password="sesame")
    callers = [Caller(world, f"10.1.0.{n}") for n in range(35)]
    for caller in callers:
        caller.connection.up.send(HELLO)
        caller.connection.up.send(encode(wire.Guess(b"A" + SigningKey(bytes(32)).public)))
    world.wait(0.5)
    assert sum(isinstance(caller.heard[-1], wire.Answer) for caller in callers) == 30


def test_only_a_seats_own_key_can_take_it():
    world = World(2)
    key = world.until(lambda: world.board).history.charter.commits[1].key
    thief, stale = SigningKey(bytes(32)), world.guests[1].secret.key
    for signer, claimed, answer in (
        (thief, key, wire.Goodbye),
        (thief, thief.public, wire.Unknown),
    ):
        caller = Caller(world)
        signature = signer.sign("return", CERTIFICATE + caller.say(HELLO).nonce)
        assert isinstance(caller.say(encode(wire.Return(claimed, signature, 0))), answer)
    replayed = wire.Return(key, stale.sign("return", CERTIFICATE + caller.heard[0].nonce), 0)
    assert "own key" in Caller(world).say(HELLO, encode(replayed)).reason
    assert not world.guests[1].stopped


@pytest.mark.parametrize(
    ("payloads", "words"),
    [
        ([b"\xc1"], "could not be read"),
        (
            [msgpack.packb({"type": "hello", "version": 1, "x": [[[[[[[[1]]]]]]]]})],
            "nested more than 8",
        ),
        ([encode(wire.Say("hi"))], "out of order"),
        ([HELLO, HELLO], "out of order"),
        ([HELLO, encode(wire.Join("Eve", True)), HELLO], "out of order"),
        ([HELLO, encode(wire.Join("Eve", True)), *[encode(wire.More())] * 150], "too fast"),
    ],
)
def test_a_bad_message_ends_that_connection_alone(payloads, words):
    world = World()
    caller = Caller(world)
    assert words in caller.say(*payloads).reason
    assert world.play_out().host.audit().verdict == "fair"
    assert not caller.open


def test_one_who_never_says_hello_is_sent_away():
    world = lobby()
    caller = Caller(world)
    world.wait(limits.TIME_TO_JOIN - 1)
    assert caller.open
    world.wait(2)
    assert "only 10 seconds" in caller.heard[-1].reason


def test_a_crowd_of_strangers_pushes_out_its_own_and_not_a_friend():
    world = lobby()
    friend = Caller(world, "10.0.0.50")
    crowd = [Caller(world) for _ in range(200)]
    assert isinstance(friend.say(HELLO), wire.Greeting)
    assert sum(caller.open for caller in crowd) == limits.MAX_STRANGERS - 1


def test_spectators_are_limited():
    world = lobby()
    for number in range(limits.MAX_WATCHERS):
        world.add(f"W{number}", watch=True)
    world.wait(1)
    assert "40 spectators" in arrive(world, "Late", watch=True).stopped.reason


def test_a_remote_guest_cannot_pass_for_a_bot_or_the_host():
    member = arrive(lobby(), "Eve", bot="expert").view.room.members[-1]
    assert (member.bot, member.host) == ("", False)


def test_chat_reaches_everyone_as_text_and_is_limited():
    world = lobby()
    ann, bob = world.guests
    watcher = arrive(world, "Wat", watch=True)
    for line in ("<3 \x1b[2J\u202e", "x" * 201, *"abcde"):
        bob.say(line)
    world.wait(1)
    assert ann.heard(wire.Chat) == watcher.heard(wire.Chat) == bob.heard(wire.Chat)
    assert [chat.text for chat in ann.heard(wire.Chat)] == ["<3 ^[[2J\ufffd", *"abcd"]
    too_long, too_fast = (notice.text for notice in bob.heard(wire.Notice)[-2:])
    assert "200 characters" in too_long
    assert "too many lines" in too_fast


def test_joining_over_and_over_is_limited():
    world, answers = lobby(), []
    for number in range(70):
        caller = Caller(world)
        answers.append(caller.say(HELLO, encode(wire.Join(f"Spam {number}", watch=True))))
        caller.connection.cut(0)
    assert "joined too often" in answers[-1].reason or "joined too often" in answers[-2].reason
    assert len(world.guests[0].heard(wire.Notice)) < 62
