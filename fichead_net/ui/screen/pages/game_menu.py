"""The menu that Escape opens at a table. Each row means what a command would."""

from fichead_net.ui.intents import Do, Intent
from fichead_net.ui.screen.model import Model
from fichead_net.ui.screen.page import BACK, Back, Page, Preferences
from fichead_net.ui.screen.pages.settings import settings_rows
from fichead_net.ui.screen.widgets.form import Form
from fichead_net.ui.screen.widgets.menu import Row
from fichead_net.wire.messages import Room
from fichead_net.wire.orders import Call, Remove

MenuRow = Row[Intent | Back]


def game_menu(model: Model, preferences: Preferences) -> Page[Intent]:
    def rows() -> list[MenuRow]:
        view = model.view
        found = [
            MenuRow("Back to the table", BACK),
            MenuRow("Leave", Do.LEAVE, about=_price_of_leaving(model)),
        ]
        if view.playing:
            found.append(MenuRow("Resign", Do.RESIGN, about="Give up this game."))
        if model.hosting and view.room and _game_is_on(model):
            found += _hosts_rows(view.room)
        return found + settings_rows(preferences)

    return Form("menu", rows)


def _game_is_on(model: Model) -> bool:
    return model.view.board is not None and not model.view.over


def _price_of_leaving(model: Model) -> str:
    if model.hosting and _game_is_on(model):
        return "The table closes. The game is saved, to be resumed."
    if model.hosting:
        return "The table closes."
    return "Your seat is kept. Join again to take it back." if model.view.playing else ""


def _hosts_rows(room: Room) -> list[MenuRow]:
    pause = MenuRow("Carry on", Do.UNPAUSE) if room.paused else MenuRow("Pause", Call.PAUSE)
    about = "They are put out of the game, unless they come back first."
    away = [member.name for member in room.members if member.away]
    return [pause, *(MenuRow(f"Drop {name}", Remove(name), about=about) for name in away)]
