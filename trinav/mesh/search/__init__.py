"""The search algorithms between two points."""
