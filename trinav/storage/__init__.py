"""Values and shapes as the plain data of a save, and back."""
