"""What a front end draws of a table, as plain values with no terminal or browser in them."""
