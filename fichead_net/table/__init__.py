"""The host as a state machine: messages, orders and the time go in, and effects come out."""
