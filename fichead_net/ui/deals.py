"""What each deal does for a player, and who at the table it cannot hide cards from."""

from fichead_net.options import Route
from fichead_net.rules.game import FOLD_COST
from fichead_net.seat.view import View, guests_by
from fichead_net.text import listing
from fichead_net.transcript.entries import DealKind

PROMISES = {
    DealKind.OPEN: "the host's computer knows everyone's cards",
    DealKind.BLIND: "no one else can see your cards, not even the host",
}
FOR_THE_HOST: dict[object, str] = {
    DealKind.OPEN: "Open: your computer knows everyone's cards, and they are told so. "
    "A bot plays for anyone who drops out.",
    DealKind.BLIND: "Blind: no one can see another's cards, not even you. "
    f"Anyone who drops out for long folds one hand, for {FOLD_COST} points.",
}

BY = {Route.SSH: "by SSH", Route.PHONE: "by phone"}  # the ways to be the host's guest
TRUST = {
    Route.SSH: "You are playing by SSH, so you are trusting the host. The host's computer holds "
    "your cards, even in a blind deal, and the key that signs your moves, and it does your "
    "checking. For checks of your own, install Fichead.",
    Route.PHONE: "You are trusting the host, whose computer holds your cards. Someone who can "
    "listen in on this wifi could see them too.",
}
WHAT_A_CODE_DOES = {
    Route.SSH: "if you are cut off, it takes your seat back",
    Route.PHONE: "in another browser, it takes your seat back",
}


def in_words(deal: DealKind, view: View) -> str:
    promise = PROMISES[deal]
    if view.run_by_host:
        promise = f"{BY[view.route]}, the host's computer holds your cards"
    return f"{deal.capitalize()} deal: {promise}."


def news_of_deal(before: View, view: View) -> list[str]:
    """What a guest is told on finding that the deal is open, and if it is then made blind."""
    deal = _deal(view)
    was_open = _deal(before) is DealKind.OPEN
    if deal is None or view.run_by_host or was_open == (deal is DealKind.OPEN):
        return []
    return [in_words(deal, view)]


class NewsOfHostsGuests:
    """Tells of each of the host's guests once, and once more if the deal is made blind."""

    def __init__(self) -> None:
        self._told: dict[str, DealKind] = {}

    def news(self, view: View) -> list[str]:
        room = view.room
        if room is None or view.route is Route.PHONE:  # a phone shows tags by names instead
            return []
        deal = room.terms.deal
        known = [
            view.name,
            *(name for name, then in self._told.items() if then in (deal, DealKind.BLIND)),
        ]
        lines = []
        for route in BY:
            if names := [name for name in guests_by(route, room) if name not in known]:
                self._told |= dict.fromkeys(names, deal)
                lines.append(_about_guests(names, route, deal, view))
        return lines


def _about_guests(names: list[str], route: Route, deal: DealKind, view: View) -> str:
    fact = f"{listing(names)} {'plays' if len(names) == 1 else 'play'} {BY[route]}"
    if deal is DealKind.OPEN:
        return f"{fact}, on the host's computer."
    cost = f"{fact}, on the host's computer, so this blind deal does not hide their cards from it."
    return cost if view.run_by_host or view.host else f"{cost} It still hides yours."


def _deal(view: View) -> DealKind | None:
    return view.room.terms.deal if view.room else None
