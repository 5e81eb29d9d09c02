"""The full-screen front end: what each key does in the lobby, in a game and after it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from fichead_net.board.news import Dealt, Drew, Exchanged, Noted, Played
from fichead_net.bots.search import Option
from fichead_net.rules.cards import show, without
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.seat.view import Controls, Event, Exit, Started, Stopped, Update, View
from fichead_net.ui import narration
from fichead_net.ui.commands import Commands, Refusal, advice
from fichead_net.ui.screen import game, standings
from fichead_net.ui.screen.form import Field, Form, Reader
from fichead_net.ui.screen.lobby import Lobby
from fichead_net.ui.screen.log import Log
from fichead_net.ui.screen.options import game_menu, rules_page
from fichead_net.ui.screen.paint import Line, Piece, key_bar, spread, text, title, wrap
from fichead_net.ui.screen.picker import Picker
from fichead_net.ui.screen.terminal import Terminal
from fichead_net.ui.typed import read_move
from fichead_net.wire.messages import Chat, Notice

LEAVING = "Press ctrl-c again to leave."
KEEPING = "Press Enter again to keep all your cards, or pick some to swap."
STYLES: dict[type, str] = {Chat: "strong", Notice: "note", Noted: "doubt", Dealt: "strong"}


def _moment(view: View) -> object:
    """What a message on the prompt line was about. When it changes, the message is stale."""
    board, paused = view.board, view.room is not None and view.room.paused
    return view.turn_id, board and board.stage, view.my_turn, view.connected, paused


class ScreenFront:
    def __init__(
        self, terminal: Terminal, hosting: bool, invitations: Sequence[tuple[str, str]]
    ) -> None:
        self._terminal, self._view, self._log = terminal, View(), Log()
        self._commands = Commands(hosting, self._answer, self._advise, self._leave)
        order = (lambda order: self._commands.controls.order(order)) if hosting else None
        self._lobby = Lobby(lambda: self._view, order, invitations)
        self._picker, self._chat, self._chatting = Picker(), Field(), False
        self._over: Form[None] | Reader | None = None  # a page that covers this one
        self._message: Piece | None = None
        self._drew: Drew | None = None
        self._resigning = False  # it was the last command typed
        self._held: Situation | None = None
        self._last_word: Stopped | None = None  # shown until a key is pressed
        self._done: asyncio.Future[Stopped] = asyncio.get_running_loop().create_future()

    async def run(self, start: Awaitable[Controls]) -> Stopped:
        """The screen is up, and can be left, while the table is still being reached."""

        async def attend() -> None:
            try:
                self._commands.controls = await start
            except Exception as error:
                self._done.set_exception(error)

        self._log.add([self._terminal.file.problem] * bool(self._terminal.file.problem), "doubt")
        starting = asyncio.create_task(attend())
        try:
            return await self._terminal.show(self, self._done)
        finally:
            starting.cancel()
            self._terminal.set_title("")

    def tell(self, tell: Update) -> None:
        before, view = self._view, tell.view
        self._view = view
        for event in tell.events:
            self._hear(event, view)
        self._log.add(narration.changes(before.room, view.room), "doubt")
        self._note_draw(view.situation)
        if _moment(before) != _moment(view):
            if not (self._message and self._message.text.startswith(LEAVING)):
                self._message = None
            if view.my_turn and view.situation:
                self._picker.point_at(view.situation)
                self._terminal.ring()
        self._terminal.set_title("Your turn! Fichead" if view.my_turn else "Fichead")
        self._terminal.redraw()

    def _note_draw(self, now: Situation | None) -> None:
        if now is None:
            return
        then, self._held = self._held, now
        if (
            then
            and now.discarded
            and (drawn := without(now.holding, then.holding))
            and then.game == now.game
        ):
            self._log.add([f"You drew {show(drawn)}."])

    def _hear(self, event: Event, view: View) -> None:
        self._log.add(narration.narrate(event, view), STYLES.get(type(event), ""))
        match event:
            case Drew():
                self._drew = event
            case Started() if view.board and not view.board.closed:
                self._picker.clear()
            case Played(seat) | Exchanged(seat) if seat == view.seat and event.stand_in:
                self._picker.clear()
            case Stopped():
                self._last_word, self._over = event, None
                if view.room is None or not event.reason:  # there is nothing to look at
                    self._leave()

    @property
    def ticking(self) -> bool:
        return bool(self._view.deadlines) and self._view.connected

    def paint(self, width: int, height: int) -> list[Line]:
        view, message = self._view, self._message
        if self._over and not self._over.result.done():
            lines = self._over.paint(width, height)
            turn = text("It is your turn", "turn") if view.my_turn else []
            return [spread(lines[0][:2], turn, width) if turn else lines[0], *lines[1:]]
        if last := self._last_word:
            message = Piece(last.reason, "bad" if last.exit else "note strong")
        entry, keys = self._entry(width), key_bar(self._keys(), width)
        if view.board:
            wanted, situation = self._commands.wants_move(view), view.situation
            faces = self._picker.faces(situation, wanted) if situation else []
            scene = game.Scene(view, view.board, self._log, faces, self._drew, message, entry, keys)
            return (standings.paint if view.over else game.paint)(scene, width, height)
        if view.room is None:
            return [title("joining the table…", [], width)]
        said = wrap(message.text, width, message.style) if message else []
        return self._lobby.paint(view.room, self._log, [*said, entry, keys], width, height)

    def _entry(self, width: int) -> Line:
        view = self._view
        if self._last_word or (view.over and not self._chatting):
            return []
        if self._chatting or view.board is None:
            return [Piece(" say: ", "note"), *self._chat.paint(width - 8)]
        line = [Piece(" > ", "turn" if view.my_turn else "faint")]
        line += self._picker.field.paint(width - 5)
        if not (view.situation and view.my_turn and (typed := self._picker.typed(view.situation))):
            return line
        try:
            does = narration.effect(read_move(typed, view.situation), view.situation)
        except IllegalMoveError:
            return line
        return spread(line, [Piece(f"✓ {does}: press enter", "good", "enter")], width)

    def _keys(self) -> list[tuple[str, str]]:
        view, hosting = self._view, self._commands.hosting
        common = [("tab", "chat"), ("?", "rules"), ("esc", "menu")]
        if self._last_word:
            return [("enter", "leave")]
        if view.board is None:
            return [("↑↓", "move"), ("←→", "change"), ("enter", "choose")] * hosting + common[1:]
        if self._chatting:
            return [("enter", "send"), ("tab", "back to the game")]
        if view.over:
            # None of these letters is part of a move, in case one is typed late.
            again = [("b", "back to the lobby"), ("r", "rematch")] if hosting else []
            ask = [("r", "ask for a rematch")] if view.seat is not None else []
            return [("tab", "chat"), *(again or ask), ("x", "leave")]
        if not view.playing:
            return [("pgup", "earlier"), *common]
        does = "swap" if view.situation and view.situation.exchanging else "play"
        hint = [("!", "hint")] * view.hints
        return [("←→", "move"), ("space", "pick"), ("enter", does), *hint, *common]

    def press(self, key: str) -> None:
        if self._over and not self._over.result.done():
            self._over.press(key)
            return
        asked, self._message = self._message.text if self._message else "", None
        self._try(lambda: self._press(" " if key == "space" else key, asked))

    def _try(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Refusal as refusal:
            self._message = Piece(str(refusal), "bad")

    def _press(self, key: str, asked: str) -> None:
        view = self._view
        in_chat = self._chatting or view.board is None
        typing = bool(self._chat.text) if in_chat else self._picker.field.text.startswith("/")
        if key in ("pageup", "pagedown"):
            self._log.scroll(2 if key == "pageup" else -2)
        elif self._last_word or view.room is None:
            if key in ("enter", "escape", "ctrl-c", "q"):
                self._leave()
        elif key == "ctrl-c":
            if asked.startswith(LEAVING) or view.board is None or view.over:
                self._leave()
            self._message = Piece(f"{LEAVING} The game is saved, so you can come back.", "doubt")
        elif key == "tab" or (key == "escape" and self._chatting):
            self._chatting = not self._chatting and view.board is not None
        elif key == "escape":
            self._over = game_menu(
                self._terminal, lambda: self._view, self._commands.hosting, self._obey
            )
        elif key == "?" and not typing and not self._chatting:
            self._over = rules_page(view.room.terms.rules, self._commands.hosting)
        elif in_chat:
            self._press_in_chat(key)
        elif view.over:
            if command := {"r": "/rematch", "b": "/lobby", "x": "/quit"}.get(key.lower()):
                self._obey(command)
        elif key == "!" and not typing:
            self._commands.hint(view)
        elif key == "enter":
            self._enter(asked)
        else:
            self._picker.press(key, view.situation)

    def _press_in_chat(self, key: str) -> None:
        line, menu = self._chat.text, self._lobby.menu if self._view.board is None else None
        steering = key in ("up", "down") or key.startswith("row:")
        if menu and (steering or (key in ("left", "right", "enter") and not line)):
            menu.press(key)
        elif key != "enter":
            self._chat.press(key)
        else:
            if line.lstrip().startswith("/"):
                self._obey_typed(line)
            elif line.strip():
                self._commands.say(line)
            self._chat.set("")
            self._chatting = False

    def _enter(self, asked: str) -> None:
        view, situation = self._view, self._view.situation
        typed = self._picker.typed(situation)
        if typed.startswith("/"):
            self._picker.clear()
            self._obey_typed(typed)
        elif typed or not (situation and self._commands.wants_move(view)):
            self._picker.settle(situation)
            self._commands.move(typed, view)
            self._picker.clear()
        elif not situation.exchanging:
            # Only picks, so that a doubled Enter never makes a second move.
            self._picker.pick_likeliest(situation)
        elif asked == KEEPING:
            self._commands.move("keep", view)
        else:
            self._message = Piece(KEEPING, "turn")

    def _obey_typed(self, command: str) -> None:
        resigning = command.strip().lower() == "/resign" and self._view.playing
        if resigning and not self._resigning:
            self._message = Piece(
                "That cannot be undone. Type /resign again if you mean it.", "bad"
            )
        else:
            self._obey(command)
        self._resigning = resigning

    def _obey(self, command: str) -> None:
        if command.strip().lower() in ("/help", "/rules") and self._view.room:
            self._over = rules_page(self._view.room.terms.rules, self._commands.hosting)
        else:
            self._try(lambda: self._commands.obey(command, self._view))

    def _answer(self, lines: list[str]) -> None:
        self._log.add(lines, "note")
        self._terminal.redraw()

    def _advise(self, situation: Situation, options: list[Option]) -> None:
        if situation == self._view.situation:
            self._message = Piece(" ".join(advice(situation, options)), "note")
            self._terminal.redraw()

    def _leave(self) -> None:
        if not self._done.done():
            parting = narration.farewell(self._view, self._commands.hosting)
            self._done.set_result(self._last_word or Stopped(Exit.DONE, parting))
