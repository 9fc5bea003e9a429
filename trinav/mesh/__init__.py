"""Level -> triangles -> paths. docs/architecture.md has a map of these modules."""
