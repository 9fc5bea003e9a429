"""Rule 4 for the events that belong to no order: "door" and "link"."""

import math

import shapely

from .game import Foul


def open_door(ground, body, title, stride):
    name, door = next(each for each in ground.patches.items() if each[1].title == title)
    reach = 2 * body.way.leeway(body) + stride
    is_near = shapely.dwithin(door.shape, shapely.points([body.was, body.at]), reach).any()
    if door.is_open or not body.has_key(title) or not is_near:
        raise Foul(4, '"door" is false', f"{body} reports {title}.")
    ground.open(name)


def check_doors(ground, body):
    """One that has a key does not walk into a door without opening it."""
    for name, door in ground.patches.items():
        if door.kind == "door" and not door.is_open and body.has_key(door.title) and not body.has_jumped:
            was_in, is_in = [shapely.contains_xy(door.shape, *at) for at in (body.was, body.at)]
            if is_in and not was_in:
                raise Foul(4, '"door" did not come', f"{body} is in {name}.")


def take_link(ground, body, link, taken, stride):
    """Gives the ends of a link that a body reports, in the order in which it takes them."""
    start = taken[-1][1] if taken else body.was
    arcs = [arc for arc in ground.arcs(body) if set(arc) == {link.a, link.b}]
    arc = min(arcs, key=lambda arc: math.dist(start, arc[0]), default=None)
    reach = math.inf if body.cover else stride + 2 * body.way.leeway(body)
    if not arc or body.crossing or math.dist(start, arc[0]) > reach:
        raise Foul(4, '"link" is false', f"{body} reports the one from {link.a} to {link.b}.")
    return arc
