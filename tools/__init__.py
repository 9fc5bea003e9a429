"""Scripts that make the project's pictures. Run them from a checkout: python -m tools.NAME."""
