"""The one exception of trinav's own. Bad arguments raise ValueError or TypeError."""


class MapError(Exception):
    """A map that cannot be used. The message names the file, the place and the cause."""
