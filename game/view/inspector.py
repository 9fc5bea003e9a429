"""Inspector: shows the pathfinding itself, on the map and in panels."""

from collections import deque
from itertools import repeat

import numpy as np
import pygame

import trinav
import trinav.pygame

from ..rules.comparison import Comparison
from .canvas import Canvas
from .colours import DIM, EDGE, GREEN, GRID, INK, MESH, RED, WHITE, Colour
from .hud import Hud

WIDTH = 262
#: Each column's heading, and where its right edge is.
COLUMNS = {"length": 116, "extra": 152, "turns": 180, "nodes": 214, "time": 256}
HISTORY = 125
TRIANGLES = (150, 180, 215)


class Inspector:
    """Draws whatever the comparison's choices ask for."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._choices = comparison, comparison.choices
        self._scheduler = comparison.play.world.scheduler
        #: The scheduler's milliseconds and queue length in each of the last frames.
        self._history: deque[tuple[float, int]] = deque([(0, 0)], HISTORY)

    def record(self) -> None:
        self._history.append((self._scheduler.used_ms, self._scheduler.pending))

    def draw_on_map(self, canvas: Canvas) -> None:
        comparison, choices, camera = self._comparison, self._choices, canvas.camera
        if choices.cells:
            trinav.pygame.draw_grid(canvas.surface, comparison.grid, camera.offset, camera.zoom, color=INK)
        if choices.triangles:
            trinav.pygame.draw_mesh(
                canvas.surface, comparison.play.mesh, camera.offset, camera.zoom, color=TRIANGLES
            )
        if not comparison.results:
            return
        mesh, grid = comparison.results
        if choices.expanded:
            _draw_nodes(
                canvas, grid, GRID, min(comparison.grid.cell_size * camera.zoom * 0.3, canvas.thick(3))
            )
            _draw_nodes(canvas, mesh, MESH, canvas.thick(3.5))
        if choices.portals and mesh.path:
            _draw_corridor(canvas, mesh.path.corridor)
        for path, colour, width in ((grid.path, GRID, 2.2), (mesh.path, MESH, 1.4)):
            if path:
                canvas.route(path.points, path.links.values(), colour, width)
                for point in path.points[1:]:
                    canvas.dot(point, 2, colour, square=colour is GRID)

    def draw_panels(self, hud: Hud) -> None:
        # In a narrow window the panels go under the status.
        left, top = hud.width - WIDTH - 5, 5 if hud.width > 2 * WIDTH - 40 else 30
        if self._comparison.results:
            self._draw_table(hud, left, top)
            top += 46
        if self._choices.scheduler:
            self._draw_scheduler(hud, left, top)

    def _draw_table(self, hud: Hud, left: int, top: int) -> None:
        hud.panel(left, top, WIDTH, 42)
        size = self._comparison.cell_size
        hud.text("the map's tiles" if size is None else f"cells of {size:.4g} px", left + 6, top + 5, DIM)
        for heading, right in COLUMNS.items():
            hud.text(heading, left + right, top + 5, DIM, align=1)
        rows = zip(
            self._comparison.results, ("mesh", "grid"), (MESH, GRID), (top + 17, top + 29), strict=True
        )
        for outcome, kind, colour, y in rows:
            hud.text(f"{kind}: {outcome.method}", left + 6, y, colour)
            for figure, right in zip(_figures(outcome), COLUMNS.values(), strict=False):
                hud.text(figure, left + right, y, WHITE, align=1)

    def _draw_scheduler(self, hud: Hud, left: int, top: int) -> None:
        used, queued = self._history[-1]
        budget = self._scheduler.budget_ms
        longest = max(10, *(queue for _, queue in self._history))
        hud.panel(left, top, WIDTH, 54)
        hud.text(f"searching: {used:.2f} of {budget:g} ms a frame", left + 6, top + 5, GREEN)
        hud.text(f"queue: {queued:,}", left + WIDTH - 6, top + 5, WHITE, align=1)
        floor, budget_height = top + 49, 24
        hud.fill(INK, left + 6, top + 16, WIDTH - 12, 33)
        hud.fill(EDGE, left + 6, floor - budget_height, WIDTH - 12, 1)
        for frame, (used, queued) in enumerate(self._history):
            x, height = left + 6 + 2 * frame, min(used / budget * budget_height, 33)
            hud.fill(GREEN if used <= 1.25 * budget else RED, x, floor - height, 2, height)
            hud.fill(WHITE, x, floor - 1 - 32 * queued / longest, 2, 1)


def _figures(outcome: trinav.Outcome) -> list[str]:
    if outcome.path is None:
        return ["none"]
    is_whole = outcome.path.complete and outcome.excess is not None
    micros = outcome.time_ms * 1000
    return [
        f"{outcome.length:.0f}" if outcome.path.length >= 100 else f"{outcome.length:.3g}",
        f"{outcome.excess:z.1%}" if is_whole else "stops",
        str(outcome.turns),
        str(outcome.expanded),
        f"{micros:.0f} µs" if micros < 1000 else f"{outcome.time_ms:.1f} ms",
    ]


def _draw_nodes(canvas: Canvas, outcome: trinav.Outcome, colour: Colour, size: float) -> None:
    """The nodes that a search expanded: a grid's are squares, and a mesh's are round."""
    side = max(round(size), 2)
    mark = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.rect(mark, (*colour, 220), mark.get_rect(), border_radius=side if colour is MESH else 0)
    nodes = np.reshape(outcome.explored, (-1, 2))
    canvas.stamp(repeat(mark), nodes[canvas.in_view(nodes, margin=side)], (side / 2, side / 2))


def _draw_corridor(canvas: Canvas, corridor: trinav.Corridor) -> None:
    for triangle in corridor.triangles:
        canvas.shape(list(triangle), MESH, 56)
    for portal in corridor.portals:
        pygame.draw.line(canvas.surface, WHITE, canvas.at(portal[0]), canvas.at(portal[1]), canvas.thick(0.5))
