"""What a person is asked before being obeyed, whether a key, a row or a command led here."""

from collections.abc import Callable

from msgspec import Struct

from fichead_net.options import Route
from fichead_net.orders import HostOrder
from fichead_net.seat.view import Plan, SeatRequest, View
from fichead_net.text import listing
from fichead_net.transcript.entries import DealKind
from fichead_net.ui import company, deals
from fichead_net.ui.actions import Action, LocalAction
from fichead_net.ui.forms import Back, Form, Intro, Row
from fichead_net.wire.messages import Namesake

MOST_NAMED = 3


class PricedAction(Struct, frozen=True):
    """One thing that can be done, and what it will cost."""

    label: str
    action: Action
    price: str = ""


class Question(Struct, frozen=True):
    """A question to confirm an action. It starts on `stay`, so a stray Enter is no answer."""

    text: str
    stay: str
    answers: tuple[PricedAction, ...]
    stands: Callable[[View], bool]  # once this is false, the question is taken down

    @property
    def is_about_leaving(self) -> bool:
        return any(answer.action is LocalAction.LEAVE for answer in self.answers)

    @property
    def asked_before(self) -> Action | None:
        """The action that led to it, which is also one of its answers. None if it came unasked."""
        if self is OPEN_DEAL:
            return None
        return LocalAction.LEAVE if self.is_about_leaving else self.answers[0].action


RESIGN = Question(
    "Resign from this game? That cannot be undone.",
    stay="Play on",
    answers=(
        PricedAction(
            "Resign",
            SeatRequest.RESIGN,
            "A bot finishes the hand for you, so please stay until it ends.",
        ),
    ),
    stands=lambda view: view.playing,
)
CALL_OFF = Question(
    "Call this game off? That cannot be undone.",
    stay="Play on",
    answers=(
        PricedAction(
            "Call it off", HostOrder.CALL_OFF, "No one wins, and all go back to the lobby."
        ),
    ),
    stands=company.game_is_on,
)


OPEN_DEAL = Question(
    "This table deals open: the host's computer will know your cards. Will you play?",
    stay="Not yet",
    answers=(
        PricedAction(
            "Play with an open deal", SeatRequest.AGREE, "You are not asked again this evening."
        ),
        PricedAction("Only watch", SeatRequest.STAND, "You can ask the host for a blind deal."),
    ),
    stands=lambda view: view.must_agree,
)


def namesake_form(told: str) -> Form[Namesake | Back]:
    """Asks if a newcomer is the absent player of that name. No is first, for a stray Enter."""
    rows: list[Row[Namesake | Back]] = [
        Row(
            "No, I am someone else", Namesake.NEW, about="Your name will have a number.", word="no"
        ),
        Row(
            "Yes, that was me", Namesake.SAME, about="You carry on with those results.", word="yes"
        ),
    ]
    return Form("join the table", lambda: rows, intro=Intro("Was that you?", told), way_out="leave")


def about_trust(code: str, route: Route) -> Question:
    """Tells a new phone or SSH guest their code, and whom they trust. It stays until dismissed."""
    keep = f"Write down your code: {deals.WHAT_A_CODE_DOES[route]}."
    return Question(
        f"{deals.TRUST[route]} {keep}", f"Got it: my code is {code}", (), lambda view: True
    )


def before(action: Action, view: View) -> Question | None:
    """The question to ask before an action, if there is one."""
    if action is LocalAction.LEAVE:
        return before_leaving(view)
    if action is LocalAction.NOT_ME and view.playing:
        return _not_me(view)
    if action is SeatRequest.RESIGN and RESIGN.stands(view):
        return RESIGN
    if action is HostOrder.CALL_OFF and view.host and CALL_OFF.stands(view):
        return CALL_OFF
    return None


def before_leaving(view: View) -> Question | None:
    """The question before leaving. None where that costs no one else anything."""
    if view.host:
        is_in_a_browser = not view.name  # where a slip of the mouse is easy
        return _closing(view) if company.guests(view) or is_in_a_browser else None
    if not _is_needed(view) or (view.plan is Plan.GO_HOME and view.run_by_host):
        return None
    kept = "Your seat is kept, and the others wait for you. Join again to take it back."
    for_now = PricedAction("Leave for now", LocalAction.LEAVE, kept)
    if view.plan is Plan.GO_HOME:
        text = "You are going home, but the game still needs this computer."
        return Question(text, "Let it finish", (for_now,), _is_needed)
    is_blind = view.room is not None and view.room.terms.deal is DealKind.BLIND
    if view.situation and is_blind and not view.run_by_host:
        price = "You resign. This computer finishes the hand, and says when you can close the lid."
    else:
        price = "You resign. It takes a moment, and keeps no one waiting."
    for_good = PricedAction("Go home for good", SeatRequest.GO_HOME, price)
    return Question("Leave for now, or for good?", "Stay", (for_now, for_good), _is_needed)


def _not_me(view: View) -> Question:
    price = f"The game waits for {view.name}, who will need their code or the host to come back."
    answer = PricedAction("I am someone else", LocalAction.NOT_ME, price)
    return Question(f"{view.name} is in this game. Leave that seat?", "Stay", (answer,), _is_needed)


def _is_needed(view: View) -> bool:
    """Whether the game needs this seat. One who has resigned is needed until the hand is over."""
    return view.history is not None and not view.over and view.seat in view.board.game.live


def _closing(view: View) -> Question:
    is_on = company.game_is_on(view)
    answers = []
    if view.playing:
        price = "You resign, and the others play on at your table."
        answers.append(PricedAction("Stop playing, and keep dealing", LocalAction.ONLY_DEAL, price))
    elif view.plan is Plan.PLAY:
        price = "You give up your seat, and the table stays open."
        answers.append(PricedAction("Stop playing, and keep dealing", LocalAction.ONLY_DEAL, price))
    if is_on and view.plan is not Plan.GO_HOME:
        price = "You play no more. Leave this computer open, and it closes the table by itself."
        answers.append(PricedAction("Close it when this game ends", SeatRequest.GO_HOME, price))
    price = "The game stops for everyone, and is saved." if is_on else "Everyone is sent away."
    answers.append(
        PricedAction("Close it now" if is_on and view.name else "End it", LocalAction.LEAVE, price)
    )

    guests = company.guests(view)
    who = listing(guests) if 0 < len(guests) <= MOST_NAMED else f"{len(guests)} people"
    also = f", for {who} too" if guests else ""
    return Question(
        f"Your computer is the table{also}. Close it?",
        "Keep it open",
        tuple(answers),
        stands=lambda later: company.game_is_on(later) == is_on,
    )
