"""The queries that give an area: what is in view, and what is in reach."""
