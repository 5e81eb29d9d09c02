"""What a guest means to do about the next game, and the steps that take them there."""

from fichead_net.board.board import Stage
from fichead_net.seat.connection import CatchingUp, Inside, TableLink
from fichead_net.seat.follower import Follower
from fichead_net.seat.game import FollowedGame
from fichead_net.seat.handshake import Guest
from fichead_net.seat.view import Cause, Event, Exit, Plan, Stopped
from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Notice, Queue


class Plans:
    """Owns the plan: to play, to watch or to go home."""

    def __init__(
        self, connection: TableLink, follower: Follower, events: list[Event], guest: Guest
    ) -> None:
        self._connection = connection
        self._follower = follower
        self._events = events
        self._guest = guest
        # Whether to reconnect after a drop: I have been let in before, or I hold a saved seat.
        self.is_known = follower.game is not None and follower.game.secret is not None
        self.plan = Plan.WATCH if guest.watch else Plan.PLAY
        self.give_up_at: float | None = None  # when to go home without reaching the table

    @property
    def will_wait(self) -> bool:
        """Whether I would rather watch until there is a seat than be refused one."""
        was_let_in_before = self._follower.room is not None
        will_queue = self._guest.queue and not self._guest.held_elsewhere
        return self.plan is Plan.PLAY and (will_queue or was_let_in_before)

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
        self.is_known = True
        game = self._follower.game
        if game and game.secret and not self._guest.unattended:  # a Return omits my plan
            self._connection.send(Queue(self.plan is Plan.PLAY))

    def disconnected(self) -> None:
        game = self._follower.game
        if self.plan is Plan.GO_HOME and game and game.needs_me:
            self._tell(cost_of_leaving(game))

    def change(self, plan: Plan) -> None:
        """Sit or stand. It is too late for either once I am going home."""
        if self.plan is not Plan.GO_HOME:
            self.plan = plan
            self._connection.send(Queue(plan is Plan.PLAY))

    def go_home(self, now: float) -> None:
        self.plan = Plan.GO_HOME
        self._connection.send_if_inside(Queue(wanted=False))
        game = self._follower.game
        hosts = self._guest.hosts
        if game is None or not must_stay(game, hosts=hosts):
            return
        if self._guest.route.is_run_by_host:
            return  # their seat runs on whether they stay or not
        if isinstance(self._connection.state, Inside):
            self._tell(why_staying(game, hosts=hosts, paused=self._follower.is_paused))
        elif self.give_up_at is None:
            self._tell(f"{cost_of_leaving(game)} Trying for a moment longer.")
            self.give_up_at = now + TIME_TO_REACH

    def farewell(self, now: float) -> Stopped | None:
        """The Stopped event, once I am going home and free to go. Until then None."""
        game = self._follower.game
        hosts = self._guest.hosts
        if self.plan is not Plan.GO_HOME or isinstance(self._connection.state, CatchingUp):
            return None
        if not must_stay(game, hosts=hosts):
            return Stopped(Exit.DONE, farewell(game, self._guest), Cause.WENT_HOME)
        if self.give_up_at is not None and self.give_up_at <= now:
            reason = "The table could not be told. Your seat is kept: join again, then go home."
            return Stopped(Exit.DONE, reason, Cause.WENT_HOME)
        return None

    def _tell(self, text: str) -> None:
        if text:
            self._events.append(Notice(text))


TIME_TO_REACH = 10.0  # seconds, for a table that is out of reach when the player asks to go


def must_stay(game: FollowedGame | None, *, hosts: bool) -> bool:
    if game is None or game.stage in (None, Stage.OVER):
        return False
    # If only the last record is lacking, it is worth a moment to have the whole game.
    return hosts or game.needs_me or (game.stage is Stage.END and game.player is not None)


def why_staying(game: FollowedGame, *, hosts: bool, paused: bool) -> str:
    """Why this computer must stay a while. Empty where it will take only a moment."""
    pause = " The game is paused, so that may be a while." if paused else ""
    if hosts:
        return f"Your computer is the table, so leave it open until this game ends.{pause}"
    if _plays_out_the_hand(game):
        return (
            "In a blind deal only your computer can play your cards, so it is finishing the hand "
            f"by itself. Leave it open: it will say when you can close the lid.{pause}"
        )
    return ""


def cost_of_leaving(game: FollowedGame) -> str:
    """What it would cost to go now, with no table in reach to take the resignation."""
    if _is_blind(game):
        cost = "you will fold, and the table will play your seat"
    else:
        cost = "a bot will play for you, and later hands will be unproven"
    return f"The table is out of reach. If you go now the others will wait for you, then {cost}."


def farewell(game: FollowedGame | None, guest: Guest) -> str:
    if game is None or game.player is None or guest.hosts:
        return ""
    if _is_blind(game) and not guest.route.is_run_by_host:
        return "You have left the game, and it needs no more of you. You can close the lid now."
    return "You have left the game, and no one is kept waiting. Safe home."


def _is_blind(game: FollowedGame) -> bool:
    return game.history is not None and game.history.opening.deal is DealKind.BLIND


def _plays_out_the_hand(game: FollowedGame) -> bool:
    """Whether this client holds cards that no one else could play."""
    has_cards = game.stage in (Stage.KEYS, Stage.MOVE)
    if not (has_cards and game.history and game.player and _is_blind(game)):
        return False
    return game.player.signer.holder.plays_its_cards(game.history.board)
