"""Every bound on browsers. docs/phones.md lists the same figures."""

from fichead_net.wire.limits import Rate

MAX_CONNECTIONS = 96
MAX_STRANGERS = 16  # browsers that hold no seat
MAX_SCREENS = 8  # table views, by address
MAX_TOKENS = 256  # that have given the password
MAX_TAPS_REMEMBERED = 32  # for each browser, so that one which is sent again does nothing

# In bytes.
MAX_BODY = 4096
MAX_HEADER = 8192
MAX_HEADERS = 64

# From one address.
CONNECTION_RATE = Rate(100, 20.0)
REQUEST_RATE = Rate(300, 60.0)

# From one browser. It is under the table's own limit, past which the seat would be cut off.
TAP_RATE = Rate(80, 15.0)

# In seconds.
POLL = 1.0  # short, so that the page soon notices a connection that has died in silence
FRAME = 0.1  # between drawings of something that moves
TIME_TO_SEND = 10.0  # a whole request, or the next one
TIME_TO_SLEEP = 25.0  # with no request, until a guest is away
TIME_TO_FORGET = 600.0  # with no request, until a visit ends. A seat in a game is still kept
TIME_FOR_FAREWELLS = 1.0
TIME_TO_WORRY = 60.0  # until the host is told that no phone has come
