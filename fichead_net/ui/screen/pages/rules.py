"""The rules and the commands, over a game."""

from fichead_net.seat.view import View
from fichead_net.ui import commands, manual
from fichead_net.ui.screen.paint import Line, definitions
from fichead_net.ui.screen.widgets.reader import Reader


def rules_page(view: View, hosting: bool) -> Reader:
    rules = manual.rules(view.room.terms.rules if view.room else ())

    def lines(width: int) -> list[Line]:
        return [*definitions(rules, width), [], *definitions(commands.described(hosting), width)]

    return Reader("the rules", lines)
