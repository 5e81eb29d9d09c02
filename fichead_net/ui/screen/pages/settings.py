"""The settings, as rows for the start screen's page and for the menu in a game."""

from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from fichead_net.screen.toolkit.page import Preferences
from fichead_net.screen.widgets.form import Form
from fichead_net.screen.widgets.menu import Row, cycle, on_or_off
from fichead_net.store.settings import Suits

T = TypeVar("T")

# Each field of Settings that is on or off, with its label and what it is for.
SWITCHES = {
    "bell": ("Bell", "A sound when it is your turn."),
    "title": ("Window title", "Shows when it is your turn."),
    "mouse": ("Mouse", "Click on cards. Turn it off to select text as usual."),
    "colour": ("Colour", "Nothing is told by colour alone."),
    "motion": ("Motion", "The last cards turn over one by one, and tricks are cleared."),
}


def settings_rows(preferences: Preferences) -> list[Row[T]]:
    """Each change is saved at once, and none settles the page."""
    settings = preferences.settings

    def switch(field: str, by: int) -> None:
        preferences.save(replace(settings, **{field: not getattr(settings, field)}))

    def change_suits(by: int) -> None:
        preferences.save(replace(settings, suits=cycle(list(Suits), settings.suits, by)))

    rows: list[Row[T]] = []
    for field, (label, about) in SWITCHES.items():
        value = on_or_off(getattr(settings, field))
        rows.append(Row(label, value=value, change=partial(switch, field), about=about))
    about = "Choose letters if ♣ ♦ ♥ ♠ or the cards' edges look wrong."
    return [*rows, Row("Suits", value=settings.suits, change=change_suits, about=about)]


def settings_page(preferences: Preferences) -> Form[None]:
    return Form("settings", lambda: settings_rows(preferences), problem=preferences.problem)
