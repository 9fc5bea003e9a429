"""Draws a game that has been played: the ground as it was at the end, and each agent's trail."""

import matplotlib.pyplot as plt
from shapely.plotting import plot_polygon

_COLOURS = {"obstacle": "saddlebrown", "door": "gold", "terrain": "tomato"}


def plot(referee, file, title=""):
    ground = referee.ground
    figure, axes = plt.subplots(figsize=(11, 8))
    axes.set(aspect="equal", facecolor="dimgray", title=title)
    axes.invert_yaxis()
    plot_polygon(ground.floor, axes, add_points=False, facecolor="white", linewidth=0)
    for patch in ground.patches.values():
        colour = _COLOURS[patch.kind] if patch.is_forbidden and not patch.is_open else "olive"
        plot_polygon(patch.shape, axes, add_points=False, color=colour)
    for link in ground.links.values():
        axes.plot(*zip(link.a, link.b, strict=True), "m:s")
    for body in referee.bodies:
        (line,) = axes.plot(*zip(*referee.trails[body.name], body.at, strict=True), linewidth=0.8)
        axes.add_patch(plt.Circle(body.at, max(body.radius, 1), color=line.get_color(), alpha=0.6))
        axes.annotate(body.name.removeprefix("agent"), body.at, ha="center", va="center")
        if isinstance(goal := getattr(body.orders.present, "goal", None), tuple):
            axes.plot(*goal, "x", color=line.get_color())
    figure.savefig(file, dpi=80, bbox_inches="tight")
    plt.close(figure)
