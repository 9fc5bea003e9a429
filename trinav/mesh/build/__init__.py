"""From outlines to triangles: for a whole level, or around one edit."""
