"""The one exception of trinav's own. Bad arguments raise a plain ValueError or TypeError."""


class MapError(ValueError):
    """A map that cannot be used. The message names the file, the place and the cause."""
