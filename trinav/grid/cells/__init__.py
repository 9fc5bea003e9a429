"""The cells of a grid: where they lie, which are open, and the moves between them."""
