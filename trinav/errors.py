"""trinav's own exception and warning. Bad arguments raise a plain ValueError or TypeError."""


class MapError(ValueError):
    """A map that cannot be used. The message names the file, the place and the cause."""


class MapWarning(UserWarning):
    """A map that loaded, but in which it is not clear what blocks. The message names the layers and the cure."""
