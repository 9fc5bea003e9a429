"""The searches over terrain and links: the Steiner graph, its landmarks, and refraction."""
