"""Twenty-Two on a local network.

Programs use the command (docs/interface.md) or `fichead_net.api` (docs/python.md). The rest is
internal. Nothing is imported here, since every start of the command would pay for it.
"""

__version__ = "2.1.0"
