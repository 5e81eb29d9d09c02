"""Checks of what a table tells a guest outside the records, against what it then signs."""

from msgspec.structs import replace

from fichead_net.audit.standings import Standing
from fichead_net.board.findings import Code, Fault
from fichead_net.board.history import History
from fichead_net.text import MAX_NAME, as_text, is_form_of
from fichead_net.transcript.entries import FORMAT, Opening, PreviousGame
from fichead_net.wire.messages import Room, Terms


def check_name(given: str, asked: str) -> str:
    """Check that the table's name for me is the one asked for, or that with a number. Raises Fault.

    A table that could call me anything could seat me under the host's name, and have its own
    cheating laid at my door.
    """
    if not is_form_of(given, asked):
        raise renamed_unasked(given, asked)
    return given


def renamed_unasked(given: str, name: str) -> Fault:
    shown = as_text(given)[:MAX_NAME]
    return Fault(Code.FALSE_WORD, None, f"the host changed your name from {name} to {shown}.")


def check_terms(terms: Terms, opening: Opening) -> None:
    """Check that the terms that the room shows are those that were signed. Raises Fault."""
    shown = terms.deal, terms.rules, terms.turn_ms
    if shown != (opening.deal, opening.rules, opening.turn_ms):
        text = "the host showed one set of terms for this game, and signed another."
        raise Fault(Code.FALSE_WORD, None, text)


def check_roster(room: Room, history: History) -> None:
    """Check that the roster marks every seat that the room shows as the host's. Raises Fault.

    A host who held a guest's key unmarked could cheat in that guest's name.
    """
    hosted = {*room.phones, *room.ssh, *(member.name for member in room.members if member.bot)}
    for seat, commit in enumerate(history.charter.commits):
        if as_text(commit.name) in hosted and seat not in history.board.hosted:
            text = f"the roster hides that the host holds {history.board.names[seat]}'s key."
            raise Fault(Code.FALSE_WORD, None, text)


def as_signed(room: Room, opening: Opening) -> Room:
    """The room with a game's own terms in place of any that differ."""
    terms = replace(room.terms, deal=opening.deal, rules=opening.rules, turn_ms=opening.turn_ms)
    return room if terms == room.terms else replace(room, terms=terms)


def as_counted(room: Room, standings: tuple[Standing, ...]) -> Room:
    """The room with these standings, and the wins that they give."""
    wins = {one.name: one.wins for one in standings}
    members = tuple(replace(one, wins=wins.get(one.name, 0)) for one in room.members)
    return replace(room, standings=standings, members=members if standings else room.members)


def check_offer(opening: Opening, last: History | None) -> None:
    """Check that a new game follows on from the `last` that I saw here. Raises Fault.

    I may have missed games, or that one's end, but the table must have every record that I have.
    """
    if opening.format != FORMAT:
        raise Fault(Code.FALSE_WORD, None, "the host offered a game under an old format's rules.")
    if not (last and isinstance(last.opening.number, int) and isinstance(opening.number, int)):
        return
    games_on = opening.number - last.opening.number
    if games_on < 1 or (games_on == 1 and not _extends(opening.previous, last)):
        text = "the host's account of this evening leaves out or changes the last game."
        raise Fault(Code.FALSE_WORD, None, text)


def _extends(named: object, mine: History) -> bool:
    if not (isinstance(named, PreviousGame) and named.table_id == mine.table_id):
        return False
    may_be_longer = not mine.board.has_ended
    return named == mine.as_previous() or (may_be_longer and named.count > mine.count)


def room_as_text(room: Room) -> Room:
    """The room with nothing in it that a terminal would obey."""
    members = (replace(one, name=as_text(one.name), bot=as_text(one.bot)) for one in room.members)
    return replace(
        room,
        members=tuple(members),
        watchers=tuple(map(as_text, room.watchers)),
        queue=tuple(map(as_text, room.queue)),
        removed=tuple(map(as_text, room.removed)),
        ssh=tuple(map(as_text, room.ssh)),
        phones=tuple(map(as_text, room.phones)),
        screens=tuple(map(as_text, room.screens)),
        ready=room.ready and tuple(map(as_text, room.ready)),
        unready=tuple(map(as_text, room.unready)),
        standings=tuple(replace(one, name=as_text(one.name)) for one in room.standings),
        league=tuple(replace(one, name=as_text(one.name)) for one in room.league),
    )
