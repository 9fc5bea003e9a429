"""load_atlas: from many Tiled files to an Atlas."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator

import shapely

from .._core.arguments import PointLike
from ..errors import MapWarning
from ..tiled.assembly import Hitbox
from ..tiled.atlas_plan import AtlasPlan, plan_atlas, reach_of
from ..tiled.choices import Choices, Collision, Names, View
from ..tiled.exits import Exits, Fault
from ..tiled.files import FilePath, Source
from .atlas import Atlas

#: The warning about exits that cannot be used names this many.
_MOST_NAMED = 5


def load_atlas(
    source: Source,
    collision: Collision = None,
    scale: float = 1,
    *,
    exits: Exits | None = None,
    block: Names = (),
    ignore: Names = (),
    removable: Names = (),
    floor: Names = (),
    hitbox: Hitbox | None = None,
    project: FilePath | None = None,
    view: View = None,
    platforms: Names = (),
    ladders: Names = (),
    hazards: Names = (),
    budget_ms: float = 2,
    radii: Iterable[float] = (),
    budget_steps: int | None = None,
    sizes: Iterable[PointLike] = (),
) -> Atlas:
    """Reads a folder of Tiled maps, a list of their files or one file, with the exits and ramps between them.

    A map's name is its path from the folder, without the suffix. An upper storey has one such as "town:deck".

    An exit is an object of class `exit`. Its property `map` names a map, and `to` names an object there. For any
    other convention, `exits` is a function `(map_name, map_object)` that gives a place, such as `("inn", (40, 80))`
    or `("inn", "front door")`, or None for an object that is no exit.

    The other options are those of `load_map` and of `Atlas`. Exits that cannot be used give a MapWarning.
    """
    choices = Choices(
        collision,
        block,
        ignore,
        removable,
        floor,
        view=view,
        platforms=platforms,
        ladders=ladders,
        hazards=hazards,
    )
    plan = plan_atlas(source, choices, scale, hitbox, project, exits)
    atlas = Atlas(plan.levels, budget_ms, radii, budget_steps, sizes=sizes)
    for a, b, cost, two_way, name, _ in plan.passages:
        atlas.add_link(a, b, cost, two_way, name)
    for (first, second), shape, _ in plan.ramps:
        atlas.add_ramp(first, second, shape)
    faults = [*plan.faults, *_in_walls(plan)]
    for message in plan.warnings:
        warnings.warn(message, MapWarning, stacklevel=2)
    if faults:
        listed = "; ".join(map(str, faults[:_MOST_NAMED]))
        more = (
            f"; and {len(faults) - _MOST_NAMED} more, which `trinav check` lists"
            if faults[_MOST_NAMED:]
            else ""
        )
        warnings.warn(f"these ways between maps cannot be used: {listed}{more}", MapWarning, stacklevel=2)
    return atlas


def _in_walls(plan: AtlasPlan) -> Iterator[Fault]:
    """The links that have an end too far from any floor. They are added all the same, as an edit may give one."""
    for a, b, _, _, _, source in plan.passages:
        for verb, (name, (x, y)) in ("lies", a), ("arrives", b):
            level = plan.levels[name]
            if not shapely.dwithin(level.walkable, shapely.Point(x, y), reach_of(level)):
                yield Fault(a[0], source, f'{verb} in a wall of "{name}", or off it, at ({x:g}, {y:g})')
