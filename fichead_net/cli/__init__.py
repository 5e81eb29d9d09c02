"""The `fichead` command: it reads the flags, and joins a front end to a table."""
