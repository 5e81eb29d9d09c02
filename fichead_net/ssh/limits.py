"""Every bound on SSH guests. docs/ssh.md lists the same figures."""

from fichead_net.wire.limits import Rate

KIB = 1024

MAX_STRANGERS = 16  # connections that have not sat down yet

MAX_COLUMNS = 200  # of a larger window, only this much is drawn on
MAX_ROWS = 60

# In bytes, for one connection.
MAX_UNSENT = 256 * KIB
MAX_RECEIVED = 8 * KIB * KIB  # in all, since asyncssh keeps some of what it is sent
RECEIVE_RATE = Rate(96 * KIB, 8.0 * KIB)
CHANNEL_WINDOW = 16 * KIB
MAX_TYPED_AHEAD = 16 * KIB

# Keys reach a screen in batches, and each batch or change of size may cost a redraw.
BATCH_RATE = Rate(20, 30.0)
BATCH_SIZE = 32  # characters
LINE_RATE = Rate(50, 20.0)  # lines read in plain mode. Any more wait on the guest's computer

# In seconds.
TIME_TO_SIT_DOWN = 180.0  # to accept the host key, type a password, and find a code or the host
KEEPALIVE = 5.0
MISSED_KEEPALIVES = 4  # more patient than the table, since coming back takes typing
TIME_FOR_FAREWELLS = 1.0
