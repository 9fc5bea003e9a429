"""Walking: the way of moving that follows a path in any direction."""
