"""The searches between two points on plain floor."""
