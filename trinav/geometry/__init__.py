"""Shapes: tracing cells, booleans, snapping, repair, and finding shapes by place."""
