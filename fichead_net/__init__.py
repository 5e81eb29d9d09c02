"""Twenty-Two on a local network. The public surface is the command; see docs/interface.md."""

__version__ = "1.0.0"
