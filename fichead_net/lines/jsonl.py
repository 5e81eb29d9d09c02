"""JSON Lines, for programs. docs/interface.md lists every event."""

import json

from fichead_net.board.board import Board
from fichead_net.board.news import Closed, Dealt, Ended, Exchanged, Folded, Noted, Played
from fichead_net.bots.search import RatedMove
from fichead_net.lines import output
from fichead_net.lines.front import LineFront
from fichead_net.lines.input import standard_input
from fichead_net.options import Hosting
from fichead_net.orders import Invitation
from fichead_net.reports import account as words
from fichead_net.reports import data
from fichead_net.rules.cards import codes
from fichead_net.rules.situation import Situation
from fichead_net.seat.view import (
    CalledOff,
    Disconnected,
    Event,
    Hurried,
    LongWait,
    Seated,
    Started,
    Stopped,
    View,
    Warned,
)
from fichead_net.ui import deals, invitations
from fichead_net.ui.coaching import advice
from fichead_net.ui.forms import Start
from fichead_net.ui.narration import narrate
from fichead_net.ui.visit import Visit
from fichead_net.wire.messages import Chat, Notice, Nudged


def emit(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, **fields}), flush=True)


class JsonVoice:
    """Puts everything as JSON events. Unless it is to stay, a program plays one game."""

    rematches = False

    def event(self, event: Event, visit: Visit) -> None:
        view = visit.view
        match event:
            case Seated(name):
                emit("seated", name=name)
            case Started() if history := view.history:
                emit(
                    "started",
                    seat=view.seat,
                    players=history.board.names,
                    mark=codes(history.charter.mark),
                    deal=history.opening.deal,
                    rules=history.opening.rules,
                )
            case Dealt(hand):
                emit("dealt", hand=hand.number, dealer=hand.dealer, size=hand.size)
            case Exchanged(seat, count, stand_in):
                emit("exchanged", seat=seat, count=count, stand_in=stand_in)
            case Played(seat, cards, stand_in):
                emit("played", seat=seat, cards=codes(cards), stand_in=stand_in)
            case Closed():
                # The last trick plays itself, so its cards come with the close.
                for play in event.showdown.plays:
                    emit("played", seat=play.seat, cards=codes(play.cards), stand_in=False)
                emit("verified", hand=event.number, proven=event.proven, scores=event.after.scores)
            case Folded():
                emit("folded", seat=event.seat, hand=event.number, scores=event.after.scores)
            case Ended(game):
                emit(
                    "game_over",
                    winners=game.winners,
                    places=view.board.places() if view.board else (),
                    scores=game.scores,
                    transcript=visit.transcript,
                )
            case Chat(name, text):
                emit("chat", name=name, text=text)
            case Notice(text):
                emit("notice", text=text)
            case Noted(finding):
                emit("notice", text=finding.text)
            case Disconnected():
                emit("disconnected")
            case CalledOff(signed=True):
                emit("called_off", transcript=visit.transcript)
            case Warned(code, text):
                emit("warning", code=code, text=text)
            case CalledOff() | LongWait() | Nudged() | Hurried():
                self.answer(narrate(event, view))

    def room(self, before: View, view: View) -> None:
        if room := view.room:
            players = [member.name for member in room.members]
            away = [member.name for member in room.members if member.away]
            awards = [{"title": title, "text": text} for title, text in words.awards(view.account)]
            emit(
                "table",
                players=players,
                away=away,
                watchers=room.watchers,
                paused=room.paused,
                queue=room.queue,
                **({"ssh": room.ssh} if room.ssh else {}),
                **({"phones": room.phones} if room.phones else {}),
                **({"standings": data.standings(room.standings)} if room.standings else {}),
                **({"awards": awards} if awards else {}),
                **({"ready": room.ready, "unready": room.unready} if room.ready else {}),
                **({"starts_in": room.starts_in_ms / 1000} if room.starts_in_ms else {}),
                **({"league": data.league(room.league, view.name)} if room.league else {}),
            )
        if not view.host:
            self.answer(deals.news_of_deal(before, view))

    def turn(self, view: View, situation: Situation) -> None:
        holding = codes(situation.holding)
        hand = situation.hand
        if situation.exchanging:
            emit("turn", phase="exchange", hand=holding, max_discard=hand.max_discard)
        else:
            legal = [codes(play) for play in situation.legal_plays()]
            emit("turn", phase="play", hand=holding, to_beat=codes(hand.to_beat), legal=legal)

    def refused(self, reason: str) -> None:
        emit("refused", reason=reason)

    def answer(self, lines: list[str]) -> None:
        if lines:
            emit("notice", text="\n".join(lines))

    def advise(self, situation: Situation, options: list[RatedMove]) -> None:
        moves = [
            {"cards": codes(option.move), "losing_hand": round(option.losing_hand, 3)}
            for option in options
        ]
        emit("hint", moves=moves, reason=advice.why_best(situation, options) or None)


async def attend(start: Start, *, stay: bool) -> Stopped:
    """Play through standard input and output."""
    voice = JsonVoice()

    async def no_review(board: Board, seat: int) -> None:
        voice.refused("A review is for people. Run fichead review when the game is over.")

    return await LineFront(voice, standard_input(), no_review, stay=stay).run(start)


def announce(hosting: Hosting, phones: Invitation | None) -> None:
    """Say where a table that has just opened is listening. Raises OutputError."""
    fields: dict[str, object] = {"port": hosting.port}
    if hosting.ssh:
        fields |= {"ssh_port": hosting.ssh_port, "ssh_password": hosting.ssh_password or None}
    if phones:
        fields["phone_url"] = invitations.link(phones)
        fields["table_view_url"] = invitations.link(phones, invitations.TABLE_VIEW)
        fields["host_view_url"] = invitations.hosts_view(hosting)
    with output.writing():
        emit("listening", **fields)
