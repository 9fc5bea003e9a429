"""Draws the demo's pixel art and writes its levels: python -m tools.art."""
