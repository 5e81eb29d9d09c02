"""What the table makes of a connection by SSH, on the simulated network."""

from fichead_net.options import Route
from fichead_net.orders import ChangeOption, HostOrder
from fichead_net.seat.view import Connecting
from fichead_net.table.connection import Origin
from fichead_net.transcript.entries import DealKind
from fichead_net.ui.deals import NewsOfHostsGuests
from tests.sim.scenes import arrive, lobby

BY_SSH = Origin("10.0.0.50", Route.SSH)


def test_an_ssh_guest_needs_no_table_password_and_is_neither_host_nor_bot():
    world = lobby(password="secret")
    guest = arrive(world, "Sam", address=BY_SSH, bot="expert")
    sam = guest.view.room.members[-1]
    assert (sam.name, sam.host, sam.bot) == ("Sam", False, "")
    assert guest.view.room.ssh == ("Sam",)


def test_everyone_is_told_once_in_words_and_again_when_the_deal_is_made_blind():
    world = lobby()
    early = world.guests[1]
    sam = arrive(world, "Sam", address=BY_SSH, route=Route.SSH)
    with_sam = early.view
    world.host.order(ChangeOption("deal", DealKind.BLIND))
    world.wait(1)
    told = NewsOfHostsGuests()
    assert told.news(with_sam) == ["Sam plays by SSH, on the host's computer."]
    assert (
        told.news(Connecting()) == told.news(with_sam) == NewsOfHostsGuests().news(sam.view) == []
    )
    for listener in (told, NewsOfHostsGuests()):
        assert listener.news(early.view) == [
            "Sam plays by SSH, on the host's computer, so this blind deal does not hide their "
            "cards from it. It still hides yours."
        ]
        assert listener.news(early.view) == []


def test_the_label_outlasts_a_drop_and_a_crash():
    world = lobby()
    sam = arrive(world, "Sam", address=BY_SSH, route=Route.SSH)
    world.host.order(HostOrder.START)
    world.until(lambda: world.board)
    sam.crash()
    world.host.crash()
    world.host.start()
    world.wait(10)
    watcher = arrive(world, "Una", watch=True)
    assert watcher.view.room.ssh == ("Sam",)
