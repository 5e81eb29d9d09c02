"""Carrying out the host's orders, or telling the host why not."""

from fichead_net.board.board import Stage
from fichead_net.options import Hosting
from fichead_net.orders import (
    Announce,
    ChangeOption,
    DropPlayer,
    HostOrder,
    HurryUp,
    LiftBar,
    ListScreens,
    Remove,
    ShowLeague,
    TableOrder,
)
from fichead_net.table.admission import REMOVED
from fichead_net.table.members import Members, Person
from fichead_net.table.phases import Finished, Lobby, Playing, Seating, players_of, seat_of
from fichead_net.table.referee import Run
from fichead_net.table.session import Session
from fichead_net.table.talk import Messenger
from fichead_net.text import listing
from fichead_net.wire.messages import Hurry


class Orders:
    """Carries out the host's orders. `obey` says which may be given in which phase."""

    def __init__(self, members: Members, session: Session, talk: Messenger) -> None:
        self._members = members
        self._session = session
        self._talk = talk

    def obey(self, order: TableOrder, now: float) -> None:
        session = self._session
        match session.phase, order:
            case Lobby() | Finished(), HostOrder.START:
                session.start(now)
            case Lobby() | Seating() | Finished(), HostOrder.LOBBY:
                session.to_lobby()
            case Lobby() | Seating() | Finished(), ChangeOption() as change:
                session.to_lobby()  # which withdraws any offer
                session.set_terms(change.applied_to(Hosting(terms=session.terms)).terms)
            case Playing(referee), HostOrder.PAUSE:
                referee.switch_pause(now)
            case Playing() as playing, HostOrder.GO_ON:
                self._go_on(playing)
            case Playing(referee), HostOrder.CALL_OFF if not referee.board.game.winners:
                referee.call_off(now)
            case Playing() as playing, HurryUp(name):
                self._hurry(playing, name, now)
            case Finished() as finished, DropPlayer(name) if self._has_gone(finished, name):
                self._talk.tell_host("The game is over, so no one need be dropped.")
            case _, DropPlayer(name) if person := self._absent_from_the_queue(name):
                self._members.want_seat(person, False)
                self._talk.tell_host(f"{person.name} has lost their place in the queue.")
            case _, Remove(name) | DropPlayer(name):
                self._remove(name, now)
            case _, Announce(text):
                self._talk.announce(text)
            case _, ListScreens(names):
                session.noticeboard.screens = names
            case _, ShowLeague() as league:
                session.noticeboard.league = league
            case _, LiftBar(name):
                self._readmit(name)
            case _:
                self._talk.tell_host("That cannot be done just now.")

    def _go_on(self, playing: Playing) -> None:
        if seats := playing.referee.go_on():
            names = listing(playing.players[seat].name for seat in seats)
            self._talk.announce(f"The host is going on without {names}, until they come back.")
        else:
            self._talk.tell_host("The table is not waiting for anyone who is away.")

    def _hurry(self, playing: Playing, name: str, now: float) -> None:
        referee = playing.referee
        board = referee.board
        person = playing.players[board.hand.turn]
        if board.stage is not Stage.MOVE or referee.run is not Run.GOING:
            self._talk.tell_host("No one is being waited for to move just now.")
        elif name.strip() and self._members.named(name) is not person:
            self._talk.tell_host(f"It is {person.name}'s turn, and only they can be hurried.")
        elif referee.is_hurrying:
            self._talk.tell_host(f"{person.name} is being hurried already.")
        elif board.hand.turn in board.held:
            self._talk.tell_host(f"The table is playing {person.name}'s seat already.")
        else:
            referee.hurry(now)
            self._talk.send_to_all(Hurry(board.hand.turn))

    def _remove(self, name: str, now: float) -> None:
        phase = self._session.phase
        person = self._members.named(name)
        if person is None or person.host:
            self._talk.tell_host("Name one of the others at the table.")
        elif isinstance(phase, Playing) and (seat := seat_of(person, phase)) is not None:
            self._drop(phase, seat)
        else:
            self._members.bar(person)
            self._session.turn_out(person, REMOVED, now)
            if not person.bot:
                self._talk.tell_host(f"{person.name} is kept out, unless you let them back in.")

    def _absent_from_the_queue(self, name: str) -> Person | None:
        person = self._members.named(name)
        has_no_seat = person not in players_of(self._session.phase)
        return person if person and person.is_away and has_no_seat else None

    def _has_gone(self, finished: Finished, name: str) -> bool:
        person = self._members.named(name)
        return person is not None and person in finished.players and person.is_away

    def _drop(self, playing: Playing, seat: int) -> None:
        person = playing.players[seat]
        if not person.is_away:
            self._talk.tell_host(f"{person.name} is here. Only one who has gone can be dropped.")
        else:
            playing.referee.drop(seat)
            self._talk.announce(f"The host is dropping {person.name}, unless they come back.")

    def _readmit(self, name: str) -> None:
        if found := self._members.readmit(name):
            self._talk.tell_host(f"{found} may join again.")
        elif removed := self._members.removed:
            self._talk.tell_host(f"Name one of those you have removed: {listing(removed)}.")
        else:
            self._talk.tell_host("No one has been removed.")
