"""What most games use: the World, its edits, and the meshes and grids in use."""
