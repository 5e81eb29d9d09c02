"""Running a table on this computer: its server, its bots, and the seats of its guests."""
