"""The public state of a game, and the one verifier that folds records into it.

Read verifier.py first. The table, every seat, the audit and the replay all go through it.
"""
