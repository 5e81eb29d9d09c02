"""TLS, sockets, discovery and reconnecting, and the runner that performs a machine's effects."""
