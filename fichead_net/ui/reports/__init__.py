"""The audit's findings, for a terminal, a program or a browser."""
