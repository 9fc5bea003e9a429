"""An atlas, as the referee sees it: its maps lie side by side on one plane, with solid rock in between.

A game is made and judged on that plane. Only its source, and what is read from trinav, has names of maps and their own
coordinates, which overlap.
"""

from dataclasses import dataclass, replace

from . import maps
from .game import WORLD, Moving, Name
from .maps import TILE, Map

#: In tiles: from one map's corner to the next, and the height of the plane.
_COLUMNS, _ROWS = 34, 14
#: In pixels: from one map's corner to the next, and how far left of its corner a point still belongs to a map.
STRIDE, _MARGIN = TILE * _COLUMNS, 90
_KINDS = [maps.rooms, maps.maze, maps.lanes, maps.open_ground, maps.open_ground]


@dataclass(frozen=True, repr=False)
class Maps(Map):
    """`ramp` is a rectangle of the first map in which the second has floor too. A change of level is to `changed`."""

    parts: tuple = ()
    ramp: tuple | None = None
    changed: int = 0

    @property
    def opening(self):
        listed = ", ".join(f'"m{number}": {part!r}' for number, part in enumerate(self.parts))
        return f"trinav.Atlas({{{listed}}}, budget_steps=8000)"

    def part(self, point):
        return min(max(int((point[0] + _MARGIN) // STRIDE), 0), len(self.parts) - 1)

    def on_plane(self, place):
        name, point = place
        return (point[0] + STRIDE * int(name[1:]), point[1]) if isinstance(point, tuple) else None

    def position(self, agent):
        return self.on_plane(agent.place)

    def positions(self, world):
        return [self.on_plane(agent.place) for agent in world.agents]

    def is_end_of(self, link, point):
        """A link within one map does not say which that is."""
        return any(end in (self._place(point), self._local(point)) for end in (link.a, link.b))

    def source(self, call):
        method, args = call.method, call.args
        if method == "add_ramp":
            call = replace(call, args=("m0", "m1", args[0]))
        elif method == "add_link" and self.part(args[0]) != self.part(args[1]):
            call = replace(call, args=(*map(self._place, args[:2]), *args[2:]))
        elif method == "add_link":
            call = replace(call, subject=self._world(args[0]), args=(*map(self._local, args[:2]), *args[2:]))
        elif method.startswith("add_"):
            call = replace(call, subject=self._world(args[0]), args=(self._local(args[0]), *args[1:]))
        elif method == "track":
            call = replace(call, args=(self._world(args[1]), self._local(args[1])))
        elif method == "replace_level":
            number = args[0].changed
            call = replace(call, subject=Name(f'{WORLD}["m{number}"]'), args=(args[0].parts[number],))
        elif method in ("move_to", "player.position="):
            call = replace(call, args=(self._local(args[0]),))
        elif method == "patrol":
            call = replace(call, args=([*map(self._place, args[0])], *args[1:]))
        elif method == "move_group":
            call = replace(call, args=(args[0], self._place(args[1]), *args[2:]))
        elif method in ("go_to", "wander", "flee", "position="):
            call = replace(
                call, method=method.replace("position", "place"), args=(self._place(args[0]), *args[1:])
            )
        return call.source

    def _part_of(self, value):
        return self.part(value.start if isinstance(value, Moving) else value)

    def _world(self, value):
        return Name(f'{WORLD}["m{self._part_of(value)}"]')

    def _local(self, value):
        """Of a point or a rectangle, which may be moving."""
        if isinstance(value, Moving):
            return replace(value, start=self._local(value.start))
        return (value[0] - STRIDE * self.part(value), *value[1:])

    def _place(self, value):
        return value if isinstance(value, Name) else (f"m{self._part_of(value)}", self._local(value))

    def with_another_part(self, rng):
        number = rng.randrange(len(self.parts))
        parts = (*self.parts[:number], rng.choice(_KINDS)(rng), *self.parts[number + 1 :])
        return replace(_joined(parts, self.ramp), changed=number)


def atlas(rng):
    parts, ramp = [rng.choice(_KINDS)(rng) for _ in range(rng.randint(2, 3))], None
    if rng.random() < 0.6:
        x, y = rng.randint(1, 9), rng.randint(1, 3)
        ramp = (TILE * x, TILE * y, 3 * TILE, 3 * TILE)
        for number in 0, 1:
            rows = [
                f"{row[:x]}...{row[x + 3 :]}" if y <= n < y + 3 else row
                for n, row in enumerate(parts[number].rows)
            ]
            parts[number] = replace(parts[number], rows=tuple(rows))
    return _joined(tuple(parts), ramp)


def _joined(parts, ramp):
    drawings = [(*part.rows, *[""] * (_ROWS - len(part.rows))) for part in parts]
    rows = tuple("".join(row.ljust(_COLUMNS) for row in each) for each in zip(*drawings, strict=True))
    return Maps("atlas", rows, parts=parts, ramp=ramp)
