"""The host as a state machine: messages, orders and the time go in, and effects come out.

Read table.py first, then session.py for the evening, then referee.py for one game.
"""
