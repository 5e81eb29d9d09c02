"""The `fichead` command: wiring only. What is slow to import is imported where it is used."""
