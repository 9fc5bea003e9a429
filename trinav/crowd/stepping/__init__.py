"""Stepping: the way of moving that goes from cell to cell."""
