"""trinav check: what a map's author should know before agents walk on it."""

from __future__ import annotations

import argparse
import math
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..features import MapObject
from ..geometry.rings import as_complex
from ..level import Level
from ..mesh.navmesh import NavMesh
from . import check_folder, check_ledges
from .common import STARTS, Answer, load, number, open_floor, read_point, report_lines, section, spelled
from .gaps import narrow_gaps
from .jumper import is_side_view


def run(options: argparse.Namespace) -> Answer:
    """Checks a folder, a side view or a map that is seen from above."""
    is_folder, is_side = options.map.is_dir(), is_side_view(options)
    for names, applies, what in (
        (["exits"], is_folder, "a folder of maps"),
        (["storey"], not is_folder, "one map"),
    ):
        for name in names:
            if getattr(options, name) is not None and not applies:
                raise ValueError(f"--{name.replace('_', '-')} is for {what}")
    if is_folder:
        return check_folder.run(options)
    return check_ledges.run(options) if is_side else _check_floor(options)


def _check_floor(options: argparse.Namespace) -> Answer:
    """With the map's doors open."""
    level = load(options)
    mesh = NavMesh(level, options.radius, wait=False)
    islands = _islands(mesh)
    floor = open_floor(level)
    gaps = narrow_gaps(floor, mesh.outline, mesh.radius)
    start, start_name = _start(level, floor, options.start, islands)
    unreachable: list[dict[str, Any]] = [
        {
            "name": thing.name,
            "class": thing.class_name,
            "id": thing.id,
            "position": thing.position,
            "reason": why,
        }
        for thing in level.objects
        if thing.name and not thing.blocks and (why := _why_unreachable(mesh, floor, start, thing))
    ]
    data: dict[str, Any] = {
        "map": str(options.map),
        "bounds": level.bounds,
        "walkable_area": floor.area,
        **level.report.as_dict(),
        "radius": mesh.radius,
        "triangles": len(mesh.triangles),
        "vertices": len(np.unique(as_complex(mesh.triangles.reshape(-1, 2)))),
        "islands": islands,
        "gaps": [gap._asdict() for gap in gaps],
        "start": start,
        "unreachable": unreachable,
        "ok": bool(islands) and not unreachable,
    }
    lines = [
        *report_lines(options.map, level, "walkable"),
        f"Mesh for radius {number(mesh.radius)}: {data['triangles']:,} triangles, {data['vertices']:,} vertices",
        *section(
            "Islands", [f"{number(i['area'])} square px, around {spelled(i['point'])}" for i in islands]
        ),
    ]
    if not islands:
        lines.append("  a body of that radius fits nowhere")
    if mesh.radius:
        heading = f"Gaps too narrow for radius {number(mesh.radius)}"
        lines += section(
            heading, [f"{number(gap.width)} px wide, at {spelled(gap.position)}" for gap in gaps]
        )
    entries = [f"{thing['name']} at {spelled(thing['position'])}: {thing['reason']}" for thing in unreachable]
    lines += section(f"Objects that cannot be reached from {start_name}", entries)
    return Answer(data, lines, data["ok"])


def _islands(mesh: NavMesh) -> list[dict[str, Any]]:
    """The area of each separate piece of floor and a point on it, largest first."""
    parts = shapely.get_parts(mesh.outline)
    pieces = sorted(parts[~shapely.is_empty(parts)], key=lambda piece: -piece.area)
    return [{"area": piece.area, "point": piece.point_on_surface().coords[0]} for piece in pieces]


def _start(
    level: Level, floor: BaseGeometry, given: str | None, islands: list[dict[str, Any]]
) -> tuple[Point | None, str]:
    if given is not None:
        point = read_point(given, level)
        if not shapely.intersects_xy(floor, *point):
            raise ValueError(f"--from {given.strip()} is not on the floor")
        return point, given.strip()
    for word in STARTS:
        for thing in (*level.objects.named(word), *level.objects.of_class(word)):
            if shapely.intersects_xy(floor, *thing.position):
                return thing.position, thing.name or word
    return islands[0]["point"] if islands else None, "the largest island"


def _why_unreachable(mesh: NavMesh, floor: BaseGeometry, start: Point | None, thing: MapObject) -> str | None:
    """Why the body can get to no part of an object; None if it can."""
    shape = shapely.Point(thing.position) if thing.shape is None else shapely.make_valid(thing.shape)
    shapely.prepare(floor)
    if not floor.intersects(shape):
        return "inside a wall" if shapely.box(*mesh.level.bounds).intersects(shape) else "off the map"
    if start is None:
        return "no room for the body"
    parts = shapely.get_parts(shape if floor.covers(shape) else shape.intersection(floor))
    paths = [mesh.find_path(start, part.point_on_surface().coords[0]) for part in parts]
    distance = min(
        (shape.distance(shapely.Point(path.points[-1])) for path in paths if path), default=math.inf
    )
    if distance == math.inf:
        return "no way leads there"
    # A body cannot get its centre into a corner, but touches what lies there.
    return "no room for the body" if distance > 2 * mesh.radius + 1e-6 * math.sqrt(floor.area) else None
