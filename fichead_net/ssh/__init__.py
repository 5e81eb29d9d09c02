"""Guests by SSH: a friend with nothing installed plays in a client that the host's computer runs.

Theory of operation
-------------------
The invariant: an SSH guest can do what a guest across the network can, and nothing more.

Each has an ordinary Seat, joined to the table by a pipe, and the ordinary front ends, drawing on an
SSH channel. They are given that seat's Controls, which carry no orders, and settings that are in no
file. No process is ever started, so there is no shell to escape to.

All of it runs on one thread of its own, which waits for no guest: one who sends too much, or reads
too little, is cut off, and is then away like anyone else.

It would break if a front end opened a file for itself, or if a guest were given the host's View.

    server    listens, and counts connections       session         what a session may ask for
    meter     bounds one connection's bytes         screen, lines   the two front ends' devices
    login     the password, and one session         keys            what a terminal may send
    limits    every bound
"""
