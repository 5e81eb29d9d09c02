"""Which message may pass in which state of a connection: one table, for both ends.

Each end keeps a State, and moves it on by every message of the handshake, sent or received.
A Goodbye may come in any state, and leads to none, so the seat takes it before it looks here.
protocol/wire.md prints the same table, and a test holds the two together.
"""

from enum import StrEnum

from fichead_net.wire import messages as wire


class State(StrEnum):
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


# These change no state. One that crosses a change of game on the way is passed over, not refused.
_FROM_A_GUEST_INSIDE = (
    *(wire.Sit, wire.Reveal, wire.Submit, wire.Declare, wire.More, wire.Say, wire.Done),
    *(wire.Queue, wire.Rename, wire.Nudge, wire.Present, wire.Attending),
)
_FROM_THE_TABLE_INSIDE = (
    *(wire.Welcome, wire.Room, wire.Offer, wire.Records, wire.Deliver, wire.Countdown),
    *(wire.Refused, wire.Notice, wire.Chat),
    *(wire.Kept, wire.LastCall, wire.Hurry, wire.Nudged, wire.Renamed, wire.CallOff),
)

TRANSITIONS: dict[State, dict[type[wire.Message], State]] = {
    State.CONNECTED: {wire.Hello: State.HAILED},
    State.HAILED: {wire.Greeting: State.GREETED},
    State.GREETED: {
        wire.Join: State.JOINING,
        wire.Guess: State.GUESSING,
        wire.Return: State.RETURNING,
    },
    State.RETURNING: {wire.Welcome: State.INSIDE, wire.Unknown: State.UNKNOWN},
    State.UNKNOWN: {wire.Join: State.JOINING, wire.Guess: State.GUESSING},
    State.GUESSING: {wire.Answer: State.ANSWERED},
    State.ANSWERED: {wire.Join: State.JOINING},
    State.JOINING: {wire.Welcome: State.INSIDE},
    State.INSIDE: dict.fromkeys((*_FROM_A_GUEST_INSIDE, *_FROM_THE_TABLE_INSIDE), State.INSIDE),
}


def after(state: State, message: wire.Message) -> State:
    """The state once `message` has passed. Raises OutOfOrderError.

    >>> after(State.CONNECTED, wire.Hello(wire.VERSION))
    <State.HAILED: 'hailed'>
    """
    try:
        return TRANSITIONS[state][type(message)]
    except KeyError:
        raise OutOfOrderError from None
