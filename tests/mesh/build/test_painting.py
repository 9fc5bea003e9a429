"""After any run of edits, the mesh is a sound triangulation of just the right floor."""

import math
import os
import random

import numpy as np
import pytest
import shapely

import trinav

from ...oracle import lengths_found, points_on, polygon_level, random_shape, tile_level

SEEDS = int(os.environ.get("TRINAV_GAMES", 24 if trinav.COMPILED else 2))


def awkward_shape(rng, earlier):
    """Often one that shares edges with an earlier shape, or all but does."""
    choice = rng.random()
    if earlier and choice < 0.35:
        nudge = rng.choice([0, 1e-7, 4e-7, 1e-6, 3e-6, 1e-4])
        points = shapely.get_coordinates(shapely.get_parts(rng.choice(earlier))[0].exterior)
        points += [[rng.uniform(-nudge, nudge), rng.uniform(-nudge, nudge)] for _ in points]
        if choice < 0.2 or len(points) > 20:
            return points[:-1].tolist()
        at = rng.randrange(len(points) - 1)
        a, b = (points[at] + share * (points[at + 1] - points[at]) for share in (rng.choice([0, 0.3]), 1))
        return [a.tolist(), b.tolist(), (rng.uniform(0, 100), rng.uniform(0, 100))]
    if choice < 0.45:
        return [(rng.uniform(0, 100), rng.uniform(0, 100)) for _ in range(rng.choice([2, 2, 5]))]
    if choice < 0.65:
        return (10 * rng.randrange(9), 10 * rng.randrange(9), 10, 10)
    return random_shape(rng, whole=rng.random() < 0.5)


def assert_sound(mesh):
    """Half-edges pair up, no triangle is flat or turned over, and together they fill the frame."""
    origin, twin = np.asarray(mesh.origin), np.asarray(mesh.twin)
    edges = np.flatnonzero(origin >= 0)
    inner = edges[twin[edges] >= 0]
    assert len(edges) - len(inner) == 4
    assert (twin[twin[inner]] == inner).all()
    assert (origin[twin[inner]] == origin[inner - inner % 3 + (inner + 1) % 3]).all()
    a, b, c = np.asarray(mesh.xy).reshape(-1, 2)[origin[edges].reshape(-1, 3)].transpose(1, 2, 0)
    areas = (b - a)[0] * (c - a)[1] - (b - a)[1] * (c - a)[0]
    assert areas.min() > 0
    assert areas.sum() == 2 * mesh.lattice.width * mesh.lattice.height
    living = np.flatnonzero(np.asarray(mesh.leaving) >= 0)
    assert np.array_equal(living, np.unique(origin[edges]))
    assert (origin[np.asarray(mesh.leaving)[living]] == living).all()


@pytest.mark.parametrize("radius", [0, 1.5, 5])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_after_every_kind_of_edit_the_mesh_equals_a_fresh_one(seed, radius):
    rng, level = random.Random(seed), (polygon_level if seed % 2 else tile_level)(seed)
    world = trinav.World(level, budget_steps=3000)
    mesh, shapes = (
        world.navmesh(radius),
        list(shapely.polygons(shapely.get_rings(shapely.get_parts(level.walkable)))),
    )
    for step in range(30):
        shape, choice = awkward_shape(rng, shapes), rng.random()
        things = [*world.obstacles, *world.terrain, *world.doors.values()]
        if choice < 0.25 and things:
            rng.choice(things).remove()
        elif choice < 0.35 and world.obstacles:
            rng.choice(world.obstacles).move_to(shape)
        elif choice < 0.4 and world.doors:
            rng.choice(list(world.doors.values())).toggle()
        elif choice < 0.6:
            world.add_floor(shape)
            shapes.append(world.floors[-1])
        elif choice < 0.7:
            shapes.append(world.add_terrain(shape, rng.choice([None, 1])).shape)
        else:
            shapes.append((world.add_door if choice < 0.75 else world.add_obstacle)(shape).shape)
        for _ in range(rng.choice([0, 0, 1, 200]) if step % 10 == 0 else 0):
            world.update(0)
        if rng.random() < 0.7:
            mesh.island((50, 50))
        if step % 10 == 9:
            check_against_shapes(world, mesh, seed)
    for thing in *world.obstacles, *world.terrain, *world.doors.values():
        thing.remove()
    check_against_shapes(world, mesh, seed)


def check_against_shapes(world, mesh, seed):
    """Slivers are left out of the comparison: where edges all but coincide, either answer is right."""
    radius, outline = mesh.radius, mesh.outline
    assert_sound(mesh._contexts.floors().filtered(world._zone.scene.usual_filter).mesh)
    floor = shapely.union_all([world.level.walkable, *world.floors])
    blocked = [each.shape for each in (*world.obstacles, *(d for d in world.doors.values() if not d.is_open))]
    lava = shapely.Polygon()
    for each in world.terrain:
        lava = lava.union(each.shape) if each.cost == math.inf else lava.difference(each.shape)
    closed = floor.buffer(2e-5, join_style="mitre")
    assert outline.difference(closed.difference(shapely.union_all([*blocked, lava])).buffer(1e-3)).area < 1e-3
    if radius and not outline.is_empty:
        assert shapely.distance(outline, [closed.boundary, *blocked]).min() > 0.999 * radius
    least = floor.buffer(-1.6 * radius).difference(shapely.union_all(blocked).buffer(1.6 * radius))
    hairs = floor.boundary.intersection(closed.buffer(-1e-3))  # rounding decides where such a wall ends
    least = least.difference(hairs.buffer(3 * radius))
    assert least.difference(lava.buffer(1.6 * radius)).buffer(-1e-3).difference(outline).area < 1e-3
    if outline.area > 10 and shapely.minimum_clearance(outline) > 1e-4:
        fresh = trinav.NavMesh(trinav.Level.from_polygons(outline), wait=False)
        points = points_on(outline, 6, seed)
        assert lengths_found(mesh, points, points) == pytest.approx(
            lengths_found(fresh, points, points), rel=1e-3
        )
