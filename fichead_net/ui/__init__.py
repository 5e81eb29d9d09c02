"""All that the front ends share: a visit's state, the table model, commands, flows and words."""
