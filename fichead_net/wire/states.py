"""Which message may pass in which state of a connection: one table, for both ends.

Each end keeps a State, and moves it on by every message of the handshake, sent or received.
A Goodbye may come in any state, and leads to none, so the seat takes it before it looks here.
protocol/wire.md prints the same table, and a test holds the two together.
"""

from enum import StrEnum

from fichead_net.wire import messages as wire


class WireState(StrEnum):
    """How far a connection has got."""

    CONNECTED = "connected"
    HAILED = "hailed"
    GREETED = "greeted"
    RETURNING = "returning"
    UNKNOWN = "unknown"
    GUESSING = "guessing"
    ANSWERED = "answered"
    JOINING = "joining"
    INSIDE = "inside"


class OutOfOrderError(Exception):
    """A message has no place in the state that its connection is in."""


# Messages allowed once inside. One that arrives after its game has ended is ignored, not refused.
_FROM_A_GUEST_INSIDE = (
    *(wire.Sit, wire.Reveal, wire.Submit, wire.Declare, wire.More, wire.Say, wire.Done),
    *(wire.Queue, wire.Rename, wire.Nudge, wire.Present, wire.Attending),
)
_FROM_THE_TABLE_INSIDE = (
    *(wire.Welcome, wire.Room, wire.Offer, wire.Records, wire.Deliver, wire.Countdown),
    *(wire.Refused, wire.Notice, wire.Chat),
    *(wire.Kept, wire.LastCall, wire.Hurry, wire.Nudged, wire.Renamed, wire.SignedCallOff),
)

TRANSITIONS: dict[WireState, dict[type[wire.Message], WireState]] = {
    WireState.CONNECTED: {wire.Hello: WireState.HAILED},
    WireState.HAILED: {wire.Greeting: WireState.GREETED},
    WireState.GREETED: {
        wire.Join: WireState.JOINING,
        wire.Guess: WireState.GUESSING,
        wire.Return: WireState.RETURNING,
    },
    WireState.RETURNING: {wire.Welcome: WireState.INSIDE, wire.Unknown: WireState.UNKNOWN},
    WireState.UNKNOWN: {wire.Join: WireState.JOINING, wire.Guess: WireState.GUESSING},
    WireState.GUESSING: {wire.Answer: WireState.ANSWERED},
    WireState.ANSWERED: {wire.Join: WireState.JOINING},
    WireState.JOINING: {wire.Welcome: WireState.INSIDE},
    WireState.INSIDE: dict.fromkeys(
        (*_FROM_A_GUEST_INSIDE, *_FROM_THE_TABLE_INSIDE), WireState.INSIDE
    ),
}


def after(state: WireState, message: wire.Message) -> WireState:
    """The state once `message` has passed. Raises OutOfOrderError.

    >>> after(WireState.CONNECTED, wire.Hello(wire.VERSION))
    <WireState.HAILED: 'hailed'>
    """
    try:
        return TRANSITIONS[state][type(message)]
    except KeyError:
        raise OutOfOrderError from None
