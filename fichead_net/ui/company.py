"""Who is waiting for a seat, and what the evening has been like, in sentences."""

from msgspec import UNSET

from fichead_net.seat.view import Plan, View
from fichead_net.text import listing
from fichead_net.wire.messages import Member, Room

PLAYING_NEXT = "You play in the next game."


def tag(name: str, room: Room) -> str:
    """The label "phone" or "SSH" for one of the host's guests. Empty for anyone else."""
    if name in room.phones:
        return "phone"
    return "SSH" if name in room.ssh else ""


def about(member: Member, me: str, room: Room) -> str:
    """What is noted beside a name in the lobby."""
    tags = []
    if member.name == me:
        tags.append("you")
    if member.host:
        tags.append("host")
    if member.bot:
        tags.append(f"{member.bot} bot")
    if how := tag(member.name, room):
        tags.append(how)
    if member.name in (room.ready or ()):
        tags.append("ready")
    if member.wins:
        tags.append(f"won {member.wins}")
    return ", ".join(tags)


def tagged(name: str, room: Room) -> str:
    return f"{name} ({tag(name, room)})" if tag(name, room) else name


def until_the_start(room: Room) -> str:
    if room.terms.seats > len(room.members):
        return f"The game starts when {room.terms.seats} seats are taken."
    if room.ready is UNSET:
        return "Waiting for the host to start."
    return "The game starts when everyone is ready."


def onlookers(room: Room) -> list[str]:
    """The queue, and then those who only watch."""
    lines = []
    if room.queue:
        queue = [tagged(name, room) for name in room.queue]
        is_room_for_all = room.game and len(room.members) + len(queue) <= room.terms.capacity
        if is_room_for_all:
            lines.append(f"{listing(queue)} {'play' if queue[1:] else 'plays'} in the next game.")
        else:
            lines.append(f"Waiting for a seat: {', then '.join(queue)}.")
    if watchers := [tagged(name, room) for name in room.watchers if name not in room.queue]:
        lines.append(f"Watching: {listing(watchers)}.")
    return lines


def own_place(view: View) -> str:
    """What the next game holds for this player. Empty if nothing is to change."""
    room = view.room
    if room is None or view.plan is Plan.GO_HOME:
        return ""
    if view.must_agree:
        return "The deal is open. To play, type /agree."
    if view.plan is Plan.WATCH:
        return "" if view.board and view.seat is None else "You will watch the next game."
    if view.name in room.queue:
        ahead = room.queue.index(view.name)
        # When a game ends its players go to the back, so those who waited come first.
        if game_is_on(view) and ahead < room.terms.capacity:
            return PLAYING_NEXT
        if len(room.members) < room.terms.capacity or (room.game and view.board is None):
            return ""  # a seat is free, or I have yet to receive the game's records
        return f"The seats are all taken. You are number {ahead + 1} in the queue."
    return PLAYING_NEXT if view.board and view.seat is None else ""


def news_of_own_place(before: View, view: View) -> list[str]:
    if view.over and not before.over:
        return []  # the room that gives the next game's seats comes after the last record
    place = own_place(view)
    if before.plan is Plan.WATCH and view.plan is Plan.PLAY:
        return [place or "You have asked for a seat."]
    return [place] if place and place != own_place(before) else []


def call_offs(count: int) -> list[str]:
    """
    >>> call_offs(0), call_offs(2)
    ([], ['Games called off while you have been here: 2.'])
    """
    return [f"Games called off while you have been here: {count}."] if count else []


def game_is_on(view: View) -> bool:
    return view.board is not None and not view.over


def people_watching(view: View) -> list[str]:
    """The other people who are watching. A table view is not one."""
    room = view.room
    return [one for one in room.watchers if one not in (view.name, *room.screens)] if room else []


def guests(view: View) -> list[str]:
    """The people, other than the host whose view this is, who would lose the table if it closed."""
    room = view.room
    if room is None:
        return []
    awaited = []
    if view.playing:
        awaited = [view.member(seat) for seat in view.board.game.live if view.board.is_in(seat)]
    players = [one for one in room.members if not one.bot and (one in awaited or not one.away)]
    names = [*(one.name for one in players), *people_watching(view)]
    return [name for name in names if name != view.name]
