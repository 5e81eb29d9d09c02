"""What each deal does for a player, and who at the table it cannot hide cards from."""

from fichead_net.rules.game import FOLD_COST
from fichead_net.seat.view import View
from fichead_net.text import listing
from fichead_net.transcript.entries import DealKind

PROMISES = {
    DealKind.OPEN: "the host's computer knows everyone's cards",
    DealKind.BLIND: "no one else can see your cards, not even the host",
}
FOR_THE_HOST = {
    DealKind.OPEN: "Open: your computer knows everyone's cards, and they are told so. "
    "A stand-in plays for anyone who drops out.",
    DealKind.BLIND: "Blind: no one can see another's cards, not even you. "
    f"Anyone who drops out for long folds one hand, for {FOLD_COST} points.",
}


def in_words(deal: DealKind, view: View) -> str:
    promise = "by SSH, the host's computer holds your cards" if view.by_ssh else PROMISES[deal]
    return f"{deal.capitalize()} deal: {promise}."


def news_of_deal(before: View, view: View) -> list[str]:
    """For a guest, on finding that the deal is open, and again if it is then made blind."""
    deal = _deal(view)
    was_open = _deal(before) is DealKind.OPEN
    if deal is None or view.by_ssh or was_open == (deal is DealKind.OPEN):
        return []
    return [in_words(deal, view)]


def news_of_ssh_guests(before: View, view: View) -> list[str]:
    """Each is told of once, and again if the deal is made blind."""
    deal = _deal(view)
    has_become_blind = deal is DealKind.BLIND and _deal(before) is not deal
    known = before.room.ssh if before.room and not has_become_blind else ()
    guests = view.room.ssh if view.room else ()
    names = [name for name in guests if name not in (view.name, *known)]
    if not names:
        return []
    fact = f"{listing(names)} {'plays' if len(names) == 1 else 'play'} by SSH"
    if deal is DealKind.OPEN:
        return [f"{fact}, on the host's computer."]
    cost = f"{fact}, on the host's computer, so this blind deal does not hide their cards from it."
    return [cost if view.by_ssh or view.ssh_invitation else f"{cost} It still hides yours."]


def _deal(view: View) -> DealKind | None:
    return view.room.terms.deal if view.room else None
