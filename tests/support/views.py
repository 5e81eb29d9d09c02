"""One guest's view at each kind of moment in a simulated game."""

from msgspec.structs import replace

from tests.support.driver import my_lead, view_when


def lobby():
    return view_when(lambda view: view.room and not view.board)


def turn():
    return my_lead("2C 7D 7H")


def bobs_turn():
    return view_when(lambda view: view.board and view.board.hand.trick and not view.my_turn)


def paused():
    return replace(turn(), room=replace(turn().room, paused=True))


def over():
    return view_when(lambda view: view.over)
