"""What people do during a storm: they come late, wander off and go home, and the host steps in."""

from fichead_net.board.board import Stage
from fichead_net.orders import HostOrder, HurryUp, Remove
from fichead_net.seat.view import NewName, SeatRequest
from fichead_net.store.consistency import entry_in
from fichead_net.table.phases import Finished, Lobby, Playing
from fichead_net.table.referee import Run
from fichead_net.transcript.container import TRANSCRIPT, unwrap
from fichead_net.transcript.entries import End
from tests.sim.world import NAMES
from tests.support.games import random_move

HOST_LOOKS_EVERY = 20  # seconds


class People:
    """Each method in DOINGS does its thing if it can, and says whether it did."""

    def __init__(self, world, rng, games):
        self.world = world
        self.rng = rng
        self.games = games  # how many the host means to finish
        self.finished = set()
        self.leavers = []
        self.removed = []
        for guest in world.guests:
            guest.strategy = self.any_move
        for _ in range(rng.randrange(5)):
            doing = rng.choice(DOINGS)
            world.clock.after(rng.uniform(1, 12) ** 2, lambda doing=doing: self._try(doing))
        self._host_looks()

    def any_move(self, situation):
        return random_move(situation, self.rng)

    @property
    def staying(self):
        return [one for one in self.world.guests if one not in self.leavers + self.removed]

    @property
    def have_had_enough(self):
        is_idle = not isinstance(self.world.host.phase, Playing | None)
        return is_idle and len(self.finished) >= self.games

    def _try(self, doing):
        if isinstance(self.world.host.phase, Playing) and doing(self):
            self.world.happened[doing.__name__] += 1

    def _host_looks(self):
        """Again and again, since a crash may come between an order and its note."""
        host = self.world.host
        self.world.clock.after(HOST_LOOKS_EVERY, self._host_looks)
        session = host.machine and host.machine.session
        for name, file in host.disk.games.items():
            records = unwrap(TRANSCRIPT, bytes(file.data[: file.synced])).items
            if records and isinstance(entry_in(records[-1]), End):
                self.finished.add(name)
        if isinstance(host.phase, Playing) and host.phase.referee.run is Run.PAUSED:
            host.order(HostOrder.PAUSE)
        elif isinstance(host.phase, Lobby | Finished) and not self.have_had_enough:
            # A game's last record is left for long enough to be fetched, as people would.
            all_here = all(one.machine and one.view.connected for one in self.staying)
            may_never_fill = self.leavers or self.world.happened["stand_and_sit"]
            if all_here and (session.past.last_game or may_never_fill):
                host.order(HostOrder.START)

    def _someone(self):
        """Not one of the first two, so that there are always enough for a game."""
        others = [one for one in self.staying[2:] if one.machine and not one.machine.is_stopped]
        return self.rng.choice(others) if others else None

    def pause(self):
        self.world.host.order(HostOrder.PAUSE)
        return True

    def drop(self):
        name = self.rng.choice(NAMES)
        # An order that waited for a frozen table could come after the game, and be a removal.
        is_frozen = self.world.clock.now < self.world.host.frozen_until
        can_drop = name in self.world.board.names and not is_frozen
        if can_drop:
            self.world.host.order(Remove(name))
        return can_drop

    def go_on(self):
        self.world.host.order(HostOrder.GO_ON)
        return True

    def call_off(self):
        self.world.host.order(HostOrder.CALL_OFF)
        return True

    def freeze_the_table(self):
        self.world.host.frozen_until = self.world.clock.now + self.rng.uniform(2, 30)
        return True

    def arrive_late(self):
        latecomer = self.world.add(f"Late {len(self.world.guests)}", queue=True)
        latecomer.strategy = self.any_move
        return True

    def remove_a_spectator(self):
        watchers = [one for one in self.staying if one.guest.watch and one.view.connected]
        if watchers:
            self.removed.append(watchers[0])
            self.world.host.order(Remove(watchers[0].view.name))
        return bool(watchers)

    def go_home(self):
        if leaver := self._someone():
            self.leavers.append(leaver)
            leaver.request(SeatRequest.GO_HOME)
        return bool(leaver)

    def stand_and_sit(self):
        if guest := self._someone():
            guest.request(
                self.rng.choice(
                    [SeatRequest.STAND, SeatRequest.SIT, SeatRequest.NUDGE, NewName("Other")]
                )
            )
        return bool(guest)

    def get_ready(self):
        """Everyone says that they are ready as soon as they can, and one keeps taking it back."""

        def say():
            if not self.have_had_enough:
                self.world.clock.after(7, say)
            wants_more = (
                len(self.finished) + isinstance(self.world.host.phase, Playing) < self.games
            )
            for guest in self.staying:
                is_ready = wants_more and self.rng.random() < 0.9
                if guest.machine:
                    guest.request(SeatRequest.READY if is_ready else SeatRequest.UNREADY)

        say()
        return True

    def change_name(self):
        """Someone asks until they get it, which a player can only do between games."""
        guest = self.rng.choice(self.staying)
        name = f"{guest.view.name[:3]} the {self.rng.choice(['Bold', 'Wise'])}"

        def ask():
            if guest.view.name[: len(name)] != name and not self.have_had_enough:
                self.world.clock.after(5, ask)
                if guest.machine and (guest.view.over or guest.view.seat is None):
                    guest.request(NewName(name))

        ask()
        return True

    def wander_off(self):
        """Someone stops moving, is hurried, and comes back later."""
        world = self.world
        idler = self.rng.choice(self.staying)
        idler.strategy = None

        def hurry():
            board = world.board
            if board and board.stage is Stage.MOVE and idler.strategy is None:
                world.host.order(HurryUp())

        def come_back():
            idler.strategy = self.any_move
            if idler.machine:
                idler.request(SeatRequest.KEY_PRESSED)

        world.clock.after(15, hurry)
        world.clock.after(self.rng.uniform(20, 90), come_back)
        return True


DOINGS = [
    People.pause,
    People.drop,
    People.go_on,
    People.call_off,
    People.freeze_the_table,
    People.arrive_late,
    People.remove_a_spectator,
    People.go_home,
    People.stand_and_sit,
    People.change_name,
    People.get_ready,
    People.wander_off,
]
