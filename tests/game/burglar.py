"""A scripted player. It looks at the game as a person would, and acts only by clicks and keys."""

import math
import random

from .hands import click, press, see_whole_map, wait


def burgle(app, seed):
    """Plays one attempt, and gives the outcome."""
    see_whole_map(app)
    heist, rng = app.screen.play, random.Random(seed)
    wait(app, rng.uniform(0, 12))
    while not heist.outcome and heist.time < 150:
        here = heist.thief.agent.position
        wanted = sorted(_paths(heist, heist.gems or heist.exits), key=lambda path: path.cost)
        path = next((path for path in wanted[:2] if _danger(heist, path) == 0), None)
        if path is None:
            hideouts = _paths(heist, [here, *(heist.mesh.random_point(rng) for _ in range(12))])
            path = min(hideouts, key=lambda path: _danger(heist, path))
        click(app, path.points[-1])
        _cover_the_retreat(app, heist, path)
        wait(app, 0.2)
    return heist.outcome


def _paths(heist, goals):
    return heist.mesh.find_paths(heist.thief.agent.position, goals, partial=True)


def _danger(heist, path):
    """How near to the guards the next second of a path leads, if they keep on as they are."""
    danger = 0
    for guard in heist.guards:
        (x, y), (across, down) = guard.agent.position, guard.agent.velocity
        for seconds in (0.25, 0.5, 0.75, 1):
            thief = path.point_at(heist.thief.agent.speed * seconds)
            if guard.mood == "patrol":
                gap = math.dist(thief, (x + across * seconds, y + down * seconds)) - 20
                danger += 10 * guard.sees(thief)
            else:
                chase = heist.mesh.find_path((x, y), thief, partial=True, links=False)
                gap = chase.length - 70 * seconds - 12
            danger += max(guard.agent.radius - gap, 0)
    return danger


def _cover_the_retreat(app, heist, path):
    here, ahead = path.points[0], path.point_at(20)
    hunters = [guard.agent.position for guard in heist.guards if guard.mood == "chase"]
    behind = [place for place in hunters if math.dist(place, here) < min(math.dist(place, ahead), 50)]
    door = heist.barricades.door_near(here)
    if behind and door and door.is_open:
        middle = door.shape.centroid.coords[0]
        if math.dist(middle, ahead) > math.dist(middle, here) + 15 > 25:
            press(app, "space")
    elif behind and math.dist(behind[0], here) < 36:
        press(app, "q")
