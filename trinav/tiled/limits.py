"""How large a map may be, and how a refusal names its place."""

from __future__ import annotations

from types import TracebackType

from ..errors import MapError

FILE_BYTES = 512 * 2**20
#: In all layers together. A cell unpacks to four bytes, so this also bounds the decompressed size.
LAYER_CELLS = 16 * 4096 * 4096
#: Different gids in one layer.
DISTINCT_TILES = 200_000
#: Of groups in groups, and of properties in properties.
NESTING = 100
#: Of objects and tile shapes, counted once for each place where they stand.
SHAPE_VERTICES = 4_000_000
#: Counted once for each layer and object that has or inherits them.
PROPERTIES = 2_000_000
#: In a world. The limits on cells, vertices and properties are for all of them together.
WORLD_MAPS = 10_000
#: In one map or world.
STOREYS = 256
#: Of any position, size or offset in a file.
NUMBER = 1e9


def check(count: int, limit: int, what: str) -> None:
    """Refuses a count that is past its limit."""
    if count > limit:
        raise MapError(f"too many {what}: {count:,}, where the limit is {limit:,}")


class Quota:
    """A running count that refuses to pass its limit."""

    def __init__(self, limit: int, what: str) -> None:
        self._limit = limit
        self._what = what
        self._count = 0

    def add(self, count: int) -> None:
        self._count += count
        check(self._count, self._limit, self._what)


class place:  # noqa: N801 - it is used like a function
    """Puts `name` before the message of any MapError, so that nested uses spell out where it arose."""

    def __init__(self, name: object) -> None:
        #: None for a place that needs no name.
        self._name = name

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if isinstance(error, MapError) and self._name is not None:
            raise MapError(f"{self._name}: {error}") from None
