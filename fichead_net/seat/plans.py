"""What a guest means to do about the next game, and the steps that take them there."""

from enum import Enum, auto

from fichead_net.seat import going_home
from fichead_net.seat.connection import CatchingUp, Connection, Following, Inside, Offline
from fichead_net.seat.follower import Follower
from fichead_net.seat.handshake import Guest
from fichead_net.seat.view import Cause, Event, Exit, Plan, Stopped
from fichead_net.wire.messages import Notice, Queue


class Approach(Enum):
    """How this guest has asked for a place. Release 1's table keeps no queue, so the guest does."""

    FIRST_TRY = auto()
    KNOWN = auto()  # to the table, so a lost connection is worth mending
    WATCHING_FOR_A_SEAT = auto()  # at a table with no queue, which it will leave and join again


class Plans:
    """Owns the plan: to play, to watch or to go home."""

    def __init__(
        self, connection: Connection, follower: Follower, events: list[Event], guest: Guest
    ) -> None:
        self._connection = connection
        self._follower = follower
        self._events = events
        self._guest = guest
        self._approach = Approach.KNOWN if follower.game else Approach.FIRST_TRY
        self.plan = Plan.WATCH if guest.watch else Plan.PLAY
        self.give_up_at: float | None = None  # going home, with no table in reach

    @property
    def is_known(self) -> bool:
        """Whether the table has had me, or may yet, so that it is worth coming back to."""
        return self._approach is not Approach.FIRST_TRY

    @property
    def asks_to_play(self) -> bool:
        return self.plan is Plan.PLAY and self._approach is not Approach.WATCHING_FOR_A_SEAT

    @property
    def will_wait(self) -> bool:
        """Whether I would rather watch until there is a seat than be refused one."""
        was_let_in_before = self._follower.room is not None
        will_queue = self._guest.queue and not self._guest.held_elsewhere
        return self.asks_to_play and (will_queue or was_let_in_before)

    @property
    def keeps_seat(self) -> bool:
        """Whether my secret must stay saved if I leave now."""
        game = self._follower.game
        if game is None:
            return False
        may_yet_be_seated = game.secret is not None and game.history is None
        if may_yet_be_seated:
            return self.plan is not Plan.GO_HOME
        return game.needs_me

    def let_in(self) -> None:
        self.give_up_at = None
        if self._approach is Approach.FIRST_TRY:
            self._approach = Approach.KNOWN
        game = self._follower.game
        if game and game.secret:  # a `return` cannot say, as a `join` does
            self._connection.send_if_taken(Queue(self.plan is Plan.PLAY))

    def disconnected(self) -> None:
        game = self._follower.game
        if self.plan is Plan.GO_HOME and game and game.needs_me:
            self._tell(going_home.cost_of_leaving(game))

    def watch_for_a_seat(self) -> None:
        self._approach = Approach.WATCHING_FOR_A_SEAT

    def change(self, plan: Plan) -> None:
        """Sit or stand. It is too late for either once I am going home."""
        if self.plan is Plan.GO_HOME:
            return
        had_a_place = self.plan is Plan.PLAY and self._approach is Approach.KNOWN
        if self._connection.send_if_taken(Queue(plan is Plan.PLAY)):
            self.plan = plan
        elif had_a_place and plan is Plan.WATCH:
            self._tell("This table's Fichead is too old for that. Leave, and join again to watch.")
        elif not had_a_place:
            self.plan = plan
            self.watch_for_a_seat()

    def go_home(self, now: float) -> None:
        self.plan = Plan.GO_HOME
        self._connection.send_if_taken(Queue(wanted=False))
        game = self._follower.game
        hosts = self._guest.hosts
        if game is None or not going_home.must_stay(game, hosts=hosts):
            return
        if isinstance(self._connection.state, Inside):
            self._tell(going_home.why_staying(game, hosts=hosts, paused=self._follower.is_paused))
        elif self.give_up_at is None:
            self._tell(f"{going_home.cost_of_leaving(game)} Trying for a moment longer.")
            self.give_up_at = now + going_home.TIME_TO_REACH

    def carry_out(self, now: float) -> Stopped | None:
        """Take the next step, if one is due. Gives the farewell once I am free to go home."""
        if self.plan is Plan.GO_HOME:
            return self._farewell(now)
        if self._approach is Approach.WATCHING_FOR_A_SEAT and self._sees_a_free_seat():
            self._approach = Approach.KNOWN
            self._connection.hang_up(Offline())
        return None

    def _farewell(self, now: float) -> Stopped | None:
        game = self._follower.game
        hosts = self._guest.hosts
        if isinstance(self._connection.state, CatchingUp):
            return None
        if not going_home.must_stay(game, hosts=hosts):
            return Stopped(Exit.DONE, going_home.farewell(game, hosts=hosts), Cause.WENT_HOME)
        if self.give_up_at is not None and self.give_up_at <= now:
            reason = "The table could not be told. Your seat is kept: join again, then go home."
            return Stopped(Exit.DONE, reason, Cause.WENT_HOME)
        return None

    def _sees_a_free_seat(self) -> bool:
        room = self._follower.room
        game = self._follower.game
        is_following = isinstance(self._connection.state, Following)
        if self.plan is not Plan.PLAY or room is None or not is_following:
            return False
        is_between_games = room.game is None or (game is not None and game.end_told)
        here = sum(not member.away for member in room.members)
        watching = self._follower.name in room.watchers
        return is_between_games and watching and here < room.terms.capacity

    def _tell(self, text: str) -> None:
        if text:
            self._events.append(Notice(text))
