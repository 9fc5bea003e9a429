"""A body: its state, its route, and how it follows that when it is alone."""
