"""Rule 4 for the events that belong to no order: "door", "link" and "entered"."""

import math

import shapely

from .game import Foul
from .motion import link_slack

KINDS = ("door", "link", "entered")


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


def take_link(ground, body, link, start, stride):
    """Gives the ends of a link that a body reports, in the order in which it takes them."""
    arcs = [arc for arc in ground.arcs(body) if all(ground.map.is_end_of(link, end) for end in arc)]
    arc = min(arcs, key=lambda arc: math.dist(start, arc[0]), default=None)
    reach = math.inf if body.cover else stride + link_slack(ground, body)
    if not arc or body.crossing or math.dist(start, arc[0]) > reach:
        raise Foul(4, '"link" is false', f"{body} reports the one from {link.a} to {link.b}.")
    return arc


def take_ramp(ground, body, start, stride):
    """Gives the point at which a body may have changed map, in the one and in the other."""
    beyond = ground.across_ramp(start, math.inf if body.cover else stride)
    if beyond is None:
        raise Foul(4, '"entered" is false', f"{body} was at {start}.")
    return start, beyond


def arcs_of(ground, body, events, stride):
    """Checks the passages that one body reports in a frame. Gives the ends of each jump that it has made."""
    arcs = []
    for event in events:
        start, slack = (arcs[-1][1], link_slack(ground, body)) if arcs else (body.was, 0)
        if event.kind == "door":
            open_door(ground, body, event.door.name, stride)
        elif event.kind == "entered" and body.entries_due:
            body.entries_due -= 1
        elif event.link is None:
            arcs.append(take_ramp(ground, body, start, stride + slack))
        elif event.kind == "link" and body.wait_at_links:
            body.crossing = take_link(ground, body, event.link, start, stride)
        else:
            arcs.append(take_link(ground, body, event.link, start, stride))
    return arcs
