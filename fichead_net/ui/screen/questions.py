"""What the screen asks before it obeys, whether a key, a row or a command led here."""

from fichead_net.ui.intents import Do, Intent
from fichead_net.ui.screen.model import Model
from fichead_net.ui.screen.pages.question import Answer, Question

RESIGN = Question(
    "Resign from this game? That cannot be undone.",
    stay="Play on",
    answers=(
        Answer("Resign", Do.RESIGN, "A stand-in finishes the hand, so please stay until it ends."),
    ),
    stands=lambda view: view.playing,
)


def before(intent: Intent, model: Model) -> Question | None:
    if intent is Do.RESIGN and RESIGN.stands(model.view):
        return RESIGN
    return None
