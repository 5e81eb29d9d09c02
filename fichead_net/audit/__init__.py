"""What games show: the verdict on one, and the account of an evening.

Read verdict.py for one game's files, result.py for what is kept of it, and then account.py.
"""
