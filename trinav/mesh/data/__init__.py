"""The triangles, and what follows from them under one filter. It holds no search."""
