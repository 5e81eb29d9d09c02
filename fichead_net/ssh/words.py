"""What only an SSH guest is told or asked, in the same words on the screen and in plain mode."""

from collections.abc import Sequence
from enum import Enum, auto

from fichead_net.text import listing

TRUST = (
    "You are playing by SSH, so you are trusting the host. The host's computer holds your cards, "
    "even in a blind deal, and the key that signs your moves, and it does your checking. For "
    "checks of your own, install Fichead."
)
KEEP_THE_CODE = "Write down your code: if you are cut off, it takes your seat back."
NAME_WANTED = "What should the others call you?"


class Claim(Enum):
    """What someone may say who is asked for a seat's code, and has none."""

    ASK_THE_HOST = auto()
    SOMEONE_ELSE = auto()


def seats_kept(away: Sequence[str]) -> list[str]:
    """So that one who is coming back does not spell their name another way, and be a stranger."""
    return [f"If you are coming back: a seat is kept for {listing(away)}."] if away else []


def your_code(code: str) -> str:
    return f"Your code is {code}. Write it down: if you are cut off, it takes your seat back."


def how_to_return(code: str) -> str:
    return f"To come back, use the same ssh line, and give your code: {code}."


def code_wanted(name: str) -> str:
    return f"{name} has a seat here. To take it back, type the code shown on sitting down."


def host_asked(name: str) -> str:
    return f"The host has been asked to give you {name}'s seat. Tell them that it is really you."
