"""The one table of commands. It gives the parser, `/help`, and the screen's hotkeys."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.bots.levels import Level
from fichead_net.orders import (
    AddBot,
    Admit,
    DropPlayer,
    HostOrder,
    HurryUp,
    Readmit,
    Remove,
    SwitchSsh,
)
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import NewName, SeatRequest, View
from fichead_net.text import CHAT_TOO_LONG, MAX_CHAT, as_keyword, as_text, listing
from fichead_net.transcript.entries import DealKind
from fichead_net.ui.actions import Action, LocalAction, Refusal, Say, Show
from fichead_net.ui.keyboard_layouts import latin, narrowed
from fichead_net.wire.limits import MAX_TURN_TIME
from fichead_net.wire.messages import Terms

Reader = Callable[[str, View], Action]
"""Makes the action from whatever follows a command's name. Raises Refusal."""


class Command(Struct, frozen=True):
    """One thing that can be typed after a slash."""

    name: str
    about: str
    means: Action | Reader
    argument: str = ""  # as /help shows it
    aliases: tuple[str, ...] = ()
    hosts: bool = False  # whether only the host is told of it
    bare: bool = False  # whether a line that is just its name will do, in plain and JSON modes
    key: str = ""  # on the screen; never a letter or a digit, which could be a move or chat

    def read(self, argument: str, view: View) -> Action:
        if callable(self.means):
            return self.means(argument, view)
        return self.means


def chat(text: str) -> Say:
    """Raises Refusal if the table would not pass it on."""
    if not text.strip():
        raise Refusal("Type your words after /say.")
    if len(as_text(text)) > MAX_CHAT:
        raise Refusal(CHAT_TOO_LONG)
    return Say(text)


def with_rule_switched(terms: Terms, rule: HouseRule) -> Terms:
    chosen = set(terms.rules) ^ {rule}
    return replace(terms, rules=tuple(one for one in HouseRule if one in chosen))


def with_deal_switched(terms: Terms) -> Terms:
    other = DealKind.BLIND if terms.deal is DealKind.OPEN else DealKind.OPEN
    return replace(terms, deal=other)


def with_hints_switched(terms: Terms) -> Terms:
    return replace(terms, hints=not terms.hints)


def _terms(view: View) -> Terms:
    return view.room.terms if view.room else Terms()


def _read_chat(text: str, view: View) -> Action:
    return chat(text)


def _read_remove(name: str, view: View) -> Action:
    return Remove(name)


def _read_drop(name: str, view: View) -> Action:
    return DropPlayer(name)


def _read_new_name(name: str, view: View) -> Action:
    if not name.strip():
        raise Refusal("Type your new name after /name.")
    return NewName(name)


def _read_hurry(name: str, view: View) -> Action:
    return HurryUp(name)


def _read_allow(name: str, view: View) -> Action:
    return Readmit(name)


def _read_admit(name: str, view: View) -> Action:
    return Admit(name)


def _read_bot(typed: str, view: View) -> Action:
    level = as_keyword(latin(typed)) or Level.NORMAL
    if level not in list(Level):
        raise Refusal(f"The levels are {listing(Level)}.")
    return AddBot(level)


def _read_rule(typed: str, view: View) -> Action:
    rule = as_keyword(latin(typed))
    if rule not in list(HouseRule):
        raise Refusal(f"The house rules are {listing(HouseRule)}.")
    return with_rule_switched(_terms(view), HouseRule(rule))


def _read_blind(typed: str, view: View) -> Action:
    return replace(_terms(view), deal=DealKind.BLIND)


def _read_open(typed: str, view: View) -> Action:
    return replace(_terms(view), deal=DealKind.OPEN)


def _read_hints(typed: str, view: View) -> Action:
    return with_hints_switched(_terms(view))


def _read_time(typed: str, view: View) -> Action:
    advice = "Give a number of seconds, such as /time 30, or 0 for no limit."
    return replace(_terms(view), turn_ms=_milliseconds(typed, advice))


def _read_wait(typed: str, view: View) -> Action:
    advice = "Give a number of seconds, such as /wait 300."
    return replace(_terms(view), wait_ms=_milliseconds(typed, advice))


def _milliseconds(typed: str, advice: str) -> int:
    seconds = re.fullmatch(r"([0-9]{1,5}) *(s|secs?|seconds?)?", latin(typed))
    if not seconds or int(seconds[1]) > MAX_TURN_TIME:
        raise Refusal(advice)
    return 1000 * int(seconds[1])


COMMANDS = [
    Command("hand", "repeat your cards", Show.HAND, bare=True),
    Command("trick", "repeat the trick", Show.TRICK, bare=True),
    Command("scores", "repeat the scores", Show.SCORES, aliases=("score",), bare=True),
    Command("hint", "suggest a move", LocalAction.HINT, bare=True, key="!"),
    Command(
        "review", "go over your decisions, once you are out", LocalAction.REVIEW, bare=True, key="%"
    ),
    Command("say", "chat", _read_chat, "TEXT"),
    Command("rules", "show the rules", Show.RULES, bare=True, key="?"),
    Command("table", "show who is here, the terms and the table mark", Show.TABLE, bare=True),
    Command("help", "list the commands", Show.HELP, aliases=("?",), bare=True),
    Command("rematch", "start another game, or ask the host for one", LocalAction.REMATCH),
    Command("nudge", "remind the player on turn", SeatRequest.NUDGE),
    Command("sit", "ask for a seat in the next game", SeatRequest.SIT),
    Command("stand", "sit out the next game", SeatRequest.STAND),
    Command("name", "change your name, between games", _read_new_name, "NEW"),
    Command("resign", "give up the game", LocalAction.RESIGN),
    Command("quit", "leave; your seat is kept", LocalAction.LEAVE, aliases=("exit", "leave", "q")),
    Command("go-home", "leave for good", SeatRequest.GO_HOME, aliases=("gohome",)),
    Command("start", "start a game", HostOrder.START, hosts=True),
    Command("lobby", "go back to the lobby after a game", HostOrder.LOBBY, hosts=True),
    Command("bot", "add a bot: easy, normal or expert", _read_bot, "LEVEL", hosts=True),
    Command("remove", "remove a player or a bot", _read_remove, "NAME", ("kick",), hosts=True),
    Command("allow", "let back in someone who was removed", _read_allow, "NAME", hosts=True),
    Command("ssh", "take guests by SSH, or stop", SwitchSsh(), hosts=True),
    Command("admit", "give an SSH guest their seat back", _read_admit, "[NAME]", hosts=True),
    Command("hurry", "give the player on turn 30 seconds", _read_hurry, "[NAME]", hosts=True),
    Command("go-on", "stop waiting for those who are away", HostOrder.GO_ON, hosts=True),
    Command("call-off", "end this game with no winner", HostOrder.CALL_OFF, hosts=True),
    Command("deal-only", "stop playing, and keep dealing", LocalAction.ONLY_DEAL, hosts=True),
    Command("drop", "put out a player who has gone", _read_drop, "NAME", hosts=True),
    Command("rule", "turn a house rule on or off", _read_rule, "NAME", hosts=True),
    Command("blind", "deal so that no one sees another's cards", _read_blind, hosts=True),
    Command("open", "deal so that your computer knows all the cards", _read_open, hosts=True),
    Command("hints", "turn hints on or off", _read_hints, hosts=True),
    Command("time", "limit each turn; 0 for no limit", _read_time, "SECONDS", hosts=True),
    Command("wait", "how long a game waits for one who is away", _read_wait, "SECONDS", hosts=True),
    Command("pause", "pause, or carry on", HostOrder.PAUSE, hosts=True),
    Command("unpause", "carry on", LocalAction.UNPAUSE, hosts=True),
]

_MOVES = [
    ("q q, 10 7, 7h", "play or swap those cards"),
    ("low, keep", "play your lowest cards; swap none"),
]
_BY_NAME = {name: command for command in COMMANDS for name in (command.name, *command.aliases)}
_MOST_QUOTED = 20


def named(word: str) -> Command | None:
    return _BY_NAME.get(latin(word).replace("_", "-"))


def for_key(char: str) -> Command | None:
    """The command that this character stands for on the screen."""
    return next((command for command in COMMANDS if command.key == narrowed(char)), None)


def means(char: str, action: Action) -> bool:
    """Whether this character is the key for `action` on the screen."""
    command = for_key(char)
    return command is not None and command.means == action


def is_command(line: str) -> bool:
    """Whether it starts with the slash key, which on a Russian keyboard gives a full stop.

    >>> is_command("／ｓａｙ hi"), is_command(".ыфн hi"), is_command(".say"), is_command("7 7")
    (True, True, False, False)
    """
    word = narrowed(line).lstrip().partition(" ")[0]
    if word.startswith(".") and not word.isascii():
        return named(word[1:]) is not None
    return word.startswith("/")


def parse(line: str, view: View) -> Action:
    """What a line that `is_command` means. Raises Refusal."""
    words = line.strip()[1:].split(maxsplit=1)
    name = words[0] if words else ""
    argument = words[1] if len(words) > 1 else ""
    command = named(name) or named(f"{name}-{argument}")  # as in "/go home"
    if command is None:
        shown = as_text(name)[:_MOST_QUOTED]
        raise Refusal(f"There is no command /{shown}. Type /help for the list.")
    return command.read(argument, view)


def bare(line: str) -> Command | None:
    """The command that a line such as "help" means, though it lacks the slash."""
    command = named(line.strip().rstrip("."))
    return command if command and command.bare else None


def typed_as(action: Action) -> str:
    """The line that means something which is offered to a player.

    >>> typed_as(HostOrder.GO_ON), typed_as(DropPlayer("Bob"))
    ('/go-on', '/drop Bob')
    """
    match action:
        case DropPlayer(name):
            return f"/drop {name}"
        case HurryUp():
            return "/hurry"
    return next(f"/{command.name}" for command in COMMANDS if command.means == action)


def described(hosting: bool) -> list[tuple[str, str]]:
    """Each thing that this player can type, and what it does."""
    offered = [command for command in COMMANDS if hosting or not command.hosts]
    return _MOVES + [(f"/{one.name} {one.argument}".rstrip(), one.about) for one in offered]
