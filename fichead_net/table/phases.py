"""The phases of a table. Each carries just what exists while it lasts.

Lobby ──start──▶ Seating ──all have sat──▶ Playing ──last record──▶ Finished
  ▲                 │                         │                        │
  └──── withdrawn ──┴─────── called off ──────┴──── lobby or rematch ──┘
"""

from msgspec import Struct

from fichead_net.table.members import Person
from fichead_net.table.proposal import Proposal
from fichead_net.table.referee import Referee


class Lobby(Struct, eq=False):
    """No game: people come and go, and the host sets the terms."""


class Seating(Struct, eq=False):
    """A game has been offered to its players."""

    proposal: Proposal
    deadline: float
    deciding: list[Person] = []  # those who are being asked whether to take it up


class Playing(Struct, eq=False):
    """A game is on."""

    referee: Referee
    players: list[Person]  # by seat


class Finished(Struct, eq=False):
    """The result is on show. A host who is leaving first lets the players fetch it."""

    referee: Referee
    players: list[Person]
    uncollected: set[Person]
    deadline: float  # after which no one is waited for


Phase = Lobby | Seating | Playing | Finished
WithGame = Playing | Finished


def players_of(phase: Phase) -> list[Person]:
    """The people whose seats are settled. In the lobby there are none."""
    match phase:
        case Lobby():
            return []
        case Seating(proposal):
            return proposal.players
        case Playing() | Finished():
            return phase.players


def seat_of(person: Person, phase: Phase) -> int | None:
    if isinstance(phase, WithGame) and person in phase.players:
        return phase.players.index(person)
    return None
