"""Stepping: moving from the centre of one cell to the next, with one agent to a cell."""
