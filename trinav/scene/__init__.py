"""A level and its edits, and the filter that says who is walking on it."""
