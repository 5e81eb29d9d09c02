"""The one verifier. The table, every seat, the audit and the replay all fold records through it."""
