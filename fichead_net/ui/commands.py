"""The table of slash commands. It gives the parser, `/help` and the hotkeys, in every front end."""

from collections.abc import Callable

from msgspec import Struct

from fichead_net.orders import (
    AddBot,
    DropPlayer,
    GiveSeatBack,
    HostOrder,
    HurryUp,
    LiftBar,
    Refuse,
    Remove,
)
from fichead_net.seat.view import NewName, SeatRequest, View
from fichead_net.text import CHAT_TOO_LONG, MAX_CHAT, as_text
from fichead_net.ui import answers, company
from fichead_net.ui.actions import Action, LocalAction, Manual, Query
from fichead_net.ui.forms import Refusal
from fichead_net.ui.keyboard_layouts import latin, narrowed
from fichead_net.ui.options import OPTIONS, HostOption, bot_level
from fichead_net.wire.messages import Say

Reader = Callable[[str], Action]
"""Makes the action from whatever follows a command's name. Raises Refusal."""


class HostsRow(Struct, frozen=True):
    """A command's row in the host's menu, on the full screen and in the host's view."""

    label: str
    about: str
    is_offered: Callable[[View], bool]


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
    row: HostsRow | None = None  # only for a command that takes no argument

    def read(self, argument: str) -> Action:
        if callable(self.means):
            return self.means(argument)
        return self.means


def chat(text: str) -> Say:
    """The action that says `text` in chat. Raises Refusal if it is empty or too long."""
    if not text.strip():
        raise Refusal("Type your words after /say.")
    if len(as_text(text)) > MAX_CHAT:
        raise Refusal(CHAT_TOO_LONG)
    return Say(text)


def _new_name(name: str) -> NewName:
    if not name.strip():
        raise Refusal("Type your new name after /name.")
    return NewName(name)


def _for_option(option: HostOption) -> Command:
    is_a_switch = option.argument is None and option.value is True
    about = f"{option.help}, or stop" if is_a_switch else option.help
    argument = option.argument.name if option.argument else ""
    return Command(option.command, about, option.order, argument, hosts=True)


COMMANDS = [
    Command("hand", "repeat your cards", Query(answers.about_my_hand), bare=True),
    Command("trick", "repeat the trick", Query(answers.about_the_trick), bare=True),
    Command(
        "scores",
        "repeat the scores",
        Query(answers.about_the_scores),
        aliases=("score",),
        bare=True,
    ),
    Command("hint", "suggest a move", LocalAction.HINT, bare=True, key="!"),
    Command(
        "review", "go over your decisions, once you are out", LocalAction.REVIEW, bare=True, key="%"
    ),
    Command("say", "chat", chat, "TEXT"),
    Command("rules", "show the rules", Manual.RULES, bare=True, key="?"),
    Command(
        "table",
        "show who is here, the terms and the table mark",
        Query(answers.about_the_table),
        bare=True,
    ),
    Command("help", "list the commands", Manual.COMMANDS, aliases=("?",), bare=True),
    Command("rematch", "for the host, start another game; else as /ready", LocalAction.REMATCH),
    Command("ready", "say that you are ready for the next game", SeatRequest.READY),
    Command("unready", "take that back", SeatRequest.UNREADY),
    Command("nudge", "remind the player on turn", SeatRequest.NUDGE),
    Command("sit", "ask for a seat in the next game", SeatRequest.SIT),
    Command("stand", "sit out the next game", SeatRequest.STAND),
    Command("agree", "agree to an open deal", SeatRequest.AGREE),
    Command("name", "change your name, between games", _new_name, "NEW"),
    Command("resign", "give up the game", SeatRequest.RESIGN),
    Command("quit", "leave; your seat is kept", LocalAction.LEAVE, aliases=("exit", "leave", "q")),
    Command("go-home", "leave for good", SeatRequest.GO_HOME, aliases=("gohome",)),
    Command("start", "start a game", HostOrder.START, hosts=True),
    Command("lobby", "go back to the lobby after a game", HostOrder.LOBBY, hosts=True),
    Command(
        "bot",
        "add a bot: easy, normal or expert",
        lambda level: AddBot(bot_level(level)),
        "LEVEL",
        hosts=True,
    ),
    Command("remove", "remove a player or a bot", Remove, "NAME", ("kick",), hosts=True),
    Command("allow", "let back in someone who was removed", LiftBar, "NAME", hosts=True),
    Command(
        "admit", "give a guest with no code their seat back", GiveSeatBack, "[NAME]", hosts=True
    ),
    Command("refuse", "turn down a request for a seat", Refuse, "[NAME]", hosts=True),
    Command("hurry", "give the player on turn 30 seconds", HurryUp, "[NAME]", hosts=True),
    Command("go-on", "stop waiting for those who are away", HostOrder.GO_ON, hosts=True),
    Command(
        "call-off",
        "end this game with no winner",
        HostOrder.CALL_OFF,
        hosts=True,
        row=HostsRow("Call the game off", "No one wins it.", company.game_is_on),
    ),
    Command("deal-only", "stop playing, and keep dealing", LocalAction.ONLY_DEAL, hosts=True),
    Command("drop", "put out a player who has gone", DropPlayer, "NAME", hosts=True),
    Command("pause", "pause, or carry on", HostOrder.PAUSE, hosts=True),
    Command("unpause", "carry on", LocalAction.UNPAUSE, hosts=True),
    *(_for_option(option) for option in OPTIONS if option.command),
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


def parse(line: str) -> Action:
    """What a line that `is_command` means. Raises Refusal."""
    words = line.strip()[1:].split(maxsplit=1)
    name = words[0] if words else ""
    argument = words[1] if len(words) > 1 else ""
    command = named(name) or named(f"{name}-{argument}")  # as in "/go home"
    if command is None:
        shown = as_text(name)[:_MOST_QUOTED]
        raise Refusal(f"There is no command /{shown}. Type /help for the list.")
    return command.read(argument)


def typed_in_chat(line: str) -> Action | None:
    """What a line typed as chat means: a command, chat, or None if blank. Raises Refusal."""
    if is_command(line):
        return parse(line)
    return chat(line) if line.strip() else None


def bare(line: str) -> Command | None:
    """The command that a line such as "help" means, though it lacks the slash."""
    command = named(line.strip().rstrip("."))
    return command if command and command.bare else None


def typed_as(action: Action) -> str:
    """The slash command that a player types for an action.

    >>> typed_as(HostOrder.GO_ON), typed_as(DropPlayer("Bob"))
    ('/go-on', '/drop Bob')
    """
    match action:
        case DropPlayer(name):
            return f"/drop {name}"
        case HurryUp():
            return "/hurry"
    return next(f"/{command.name}" for command in COMMANDS if command.means == action)


def described(view: View) -> list[tuple[str, str]]:
    """Each thing that this player can type, and what it does."""
    offered = [command for command in COMMANDS if view.host or not command.hosts]
    return _MOVES + [(f"/{one.name} {one.argument}".rstrip(), one.about) for one in offered]
