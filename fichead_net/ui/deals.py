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
    "A stand-in plays for anyone who drops out.",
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


def news_of_hosts_guests(before: View, view: View) -> list[str]:
    """What is told of each new guest of the host's, and again if the deal is made blind."""
    return [line for route in BY for line in _news_of_guests_by(route, before, view)]


def _news_of_guests_by(route: Route, before: View, view: View) -> list[str]:
    deal = _deal(view)
    has_become_blind = deal is DealKind.BLIND and _deal(before) is not deal
    known = guests_by(route, before.room) if before.room and not has_become_blind else ()
    guests = guests_by(route, view.room) if view.room else ()
    names = [name for name in guests if name not in (view.name, *known)]
    if not names or view.route is Route.PHONE:  # who sees the tags, and has little room
        return []
    fact = f"{listing(names)} {'plays' if len(names) == 1 else 'play'} {BY[route]}"
    if deal is DealKind.OPEN:
        return [f"{fact}, on the host's computer."]
    cost = f"{fact}, on the host's computer, so this blind deal does not hide their cards from it."
    return [cost if view.run_by_host or view.host else f"{cost} It still hides yours."]


def _deal(view: View) -> DealKind | None:
    return view.room.terms.deal if view.room else None
