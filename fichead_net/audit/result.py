"""One game in brief: all that an evening's account and the record need of it."""

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit.feats import Feat, feats_in
from fichead_net.audit.verdict import Audit, Verdict, already_checked
from fichead_net.board.board import Board
from fichead_net.board.findings import Code, Finding, Unsigned
from fichead_net.board.history import History
from fichead_net.text import as_text, name_key
from fichead_net.transcript.entries import DealKind, Opening, PreviousGame

# The findings that mean that a seat was absent. Stand-in moves are counted separately.
ABSENCES = (Code.MISSING_LINK, Code.HELD, Code.FOLD, Code.FORFEIT, Code.DROPPED)


class Player(Struct, frozen=True, array_like=True):
    """One seat of a game."""

    name: str
    bot: bool
    key: bytes
    person: int = 0  # their id, which outlasts a change of name
    hosted: bool = False  # whether the host held the key
    is_host: bool = False  # which only the table can say, and no file shows
    place: int | None = None  # None for one who was still in
    timed_out: int = 0  # how many of the stand-in's moves their own key signed


class Doubt(Struct, frozen=True, array_like=True):
    """One step that leaves a game unproven: an absence, a stand-in's move, or a challenge."""

    seat: int
    hand: int
    what: Code


class GameResult(Struct, frozen=True, array_like=True):
    """A game as far as one party holds it. The defaults are for a file with no sound opening."""

    verdict: Verdict
    faults: tuple[Finding, ...] = ()
    cut_short: bool = False
    copies: int = 1

    table_id: bytes = b""
    evening: bytes = b""
    number: int = 0  # in its evening; 0 in format 1
    deal: DealKind | None = None
    previous: PreviousGame | None = None
    count: int = 0  # of its records
    head: bytes = b""

    players: tuple[Player, ...] = ()
    winners: tuple[int, ...] = ()
    called_off: bool = False
    has_last_record: bool = False
    hands: int = 0  # that are over
    in_play: tuple[int, ...] = ()  # the seats with cards in the unfinished hand, if dealt
    doubts: tuple[Doubt, ...] = ()
    feats: tuple[Feat, ...] = ()

    mine: int | None = None  # the seat of the party who holds it, if they had one

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def places(self) -> tuple[int | None, ...]:
        return tuple(player.place for player in self.players)

    @property
    def my_place(self) -> int | None:
        return None if self.mine is None else self.players[self.mine].place

    @property
    def shows_cheating(self) -> bool:
        return any(fault.accuses for fault in self.faults)

    @property
    def is_settled(self) -> bool:
        """Whether it was won, or was called off once someone was out."""
        return bool(self.winners) or (self.called_off and any(self.places))

    @property
    def counts(self) -> bool:
        """Whether it is in the standings. It is, too, if only one player was left to finish it."""
        return (self.is_settled or self.places.count(None) == 1) and not self.shows_cheating

    def with_host(self, name: str) -> "GameResult":
        """The same, knowing which player is the host."""
        players = (replace(one, is_host=one.name == name) for one in self.players)
        return replace(self, players=tuple(players))

    def is_hosts_doing(self, doubt: Doubt) -> bool:
        """Whether a doubt is the host's doing, because the host's computer runs that seat.

        A guest's seat runs on while they are away, so their absence explains only a drop.
        """
        player = self.players[doubt.seat]
        return player.bot or player.is_host or (player.hosted and doubt.what is not Code.DROPPED)


def evening_of(opening: Opening) -> bytes:
    """An id for the evening: its table's certificate. In format 1 each game stands alone."""
    return opening.certificate if isinstance(opening.number, int) else opening.key


def result_so_far(history: History, mine: int | None = None) -> GameResult:
    return result_of(already_checked(history), mine)


def result_of(checked: Audit, mine: int | None = None) -> GameResult:
    result = GameResult(checked.verdict, checked.faults, checked.cut_short, checked.copies)
    if verified := checked.verified:
        opening = verified.opening
        result = replace(
            result,
            table_id=verified.table_id,
            evening=evening_of(opening),
            number=opening.number or 0,
            deal=opening.deal,
            previous=opening.previous or None,
            count=verified.count,
            head=verified.head,
        )
    if history := checked.history:
        board = history.board
        result = replace(
            result,
            players=_players(history),
            winners=board.game.winners,
            called_off=checked.was_called_off,
            has_last_record=board.has_ended,
            hands=len(board.results),
            in_play=board.hand.order if board.is_dealt or board.called_off_in_play else (),
            doubts=_doubts(board),
            feats=feats_in(board),
            mine=mine,
        )
    return result


def _players(history: History) -> tuple[Player, ...]:
    board = history.board
    commits = history.charter.commits
    names = [as_text(commit.name) for commit in commits]
    if len(set(map(name_key, names))) < len(names):
        names = list(board.names)  # which have their seats added
    people = history.charter.people or range(len(commits))
    unsigned = [step.seat for step in board.on_trust if step.what is Unsigned.STAND_IN]
    places = board.places()
    return tuple(
        Player(
            name=names[seat],
            bot=commit.bot,
            key=commit.key,
            person=people[seat],
            hosted=seat in board.hosted,
            place=places[seat],
            timed_out=board.stood_in.count(seat) - unsigned.count(seat),
        )
        for seat, commit in enumerate(commits)
    )


def _doubts(board: Board) -> tuple[Doubt, ...]:
    moves = [step for step in board.on_trust if step.what is Unsigned.STAND_IN]
    found = [Doubt(step.seat, step.hand, Code.STAND_IN) for step in moves]
    for one in board.findings:
        if one.code in (*ABSENCES, Code.CHALLENGE) and one.seat is not None and one.hand:
            found.append(Doubt(one.seat, one.hand, one.code))
    return tuple(sorted(found, key=lambda doubt: doubt.hand))
