"""The asyncio shells around the table and the seat: TLS, reconnecting and discovery.

A shell decides nothing about the game. It gives its machine what happened and the time, and
performs the effects that come back (runner.py).
"""
