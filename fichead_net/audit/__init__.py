"""The verdict on whole files: one transcript, or several copies of one game."""
