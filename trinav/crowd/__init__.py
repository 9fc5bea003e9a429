"""Agents: the paths that they follow, and how they keep out of each other's way."""
