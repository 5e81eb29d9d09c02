"""What passes between a table and its guests: messages, their order, frames and limits."""
