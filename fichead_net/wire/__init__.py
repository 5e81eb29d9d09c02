"""What passes between a table and its guests: messages, frames and their limits."""
