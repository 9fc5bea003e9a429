"""Stepper: the pilot of an agent that steps. It holds a cell, and glides to the next one.

Its body stays unplaced, so the compiled stages leave it alone, and other agents go round it.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Mapping
from typing import Any

import shapely

from .._core.arguments import Point
from ..features import Link
from ..grid.cells.blocked import Cell
from .body import Body
from .pilot import Duty, Pilot
from .services import Services
from .step_ground import Field, Ground

#: A stepper that has entered one cell this often within this many steps is circling.
_VISITS, _TRAIL = 7, 32


class Board:
    """Who is where, among the steppers that keep out of each other's cells."""

    def __init__(self) -> None:
        #: A cell's holder stands in it or is on the way in. Its leaver is on the way out, ahead of any holder.
        self.holders: dict[Cell, Stepper] = {}
        self.leavers: dict[Cell, Stepper] = {}
        #: The middles of the steps under way. Two steps with the same middle would pass through each other.
        self.middles: set[Point] = set()
        #: Who has arrived at each cell last, and so comes back to it after making way.
        self.posts: dict[Cell, Stepper] = {}


class Errand:
    """What a stepper remembers of its way to one goal."""

    def __init__(self, began: float) -> None:
        self.began = self.gained_at = began
        self.least = math.inf  # the least cost that has remained
        self.field: Field | None = None
        #: The goal that the field is for, whether the field leads all the way there, and the cells that it avoids.
        self.goal: Any = None
        self.is_complete = True
        self.shunned: frozenset[Cell] = frozenset()
        #: The cells on which it has seen agents stand that do not step, each with who and where; when it looks again.
        self.covered: dict[Cell, tuple[Body, Point]] = {}
        self.looks_at = began
        #: It has got as far as it means to, and has no wish to move.
        self.is_resting = False
        self.rests_until = 0.0
        self.told = ""
        self.is_stuck = False
        #: Its latest cells. One that keeps coming back to a cell is going round in circles.
        self.trail: deque[Cell] = deque(maxlen=_TRAIL)
        self.is_circling = False


class Stepper(Pilot):
    """It reads the orders of its tasks, and never starts them: `step_orders` carries them out."""

    cells: Ground
    #: The board that it is on, and the one that it belongs on. They differ until it has found a cell on a new one.
    board: Board
    _own_board: Board

    def __init__(self, services: Services, agent: Any, settings: Mapping[str, Any], position: Point) -> None:
        super().__init__(services, agent, settings, position)
        self.is_placed = False
        self.seen_version = services.scene.version
        self.cell: Cell = (0, 0)
        #: During a step: the cell that it comes from, and how much of the step is done.
        self.origin: Cell | None = None
        self.share = 0.0
        self.start = self.end = position
        self.length = 1.0
        self.came_from: Cell | None = None
        #: The far end of the link at which it waits, which it holds too.
        self.exit: Cell | None = None
        self.post: Cell | None = None
        self.errand = Errand(services.time)
        self.next_point = 0  # of a patrol
        self.is_blocked = False

    @property
    def field(self) -> Field | None:
        """What it follows, unless it is content anywhere."""
        errand = self.errand
        return errand.field if not errand.is_resting or self.post is not None else None

    @property
    def is_going(self) -> bool:
        return self.task is not None and not self.errand.is_resting

    @property
    def present_cell(self) -> Cell:
        return self.origin if self.origin is not None and self.share < 0.5 else self.cell

    def fit(self, must_have_room: bool = True) -> None:
        """Chooses the cells for the settings, and stands on one. If that fails, nothing has changed."""
        services, settings, body = self.services, self.settings, self.body
        scene, shared = services.scene, services.shared
        query_filter = self.new_filter()
        grid = services.pathfinders.grid(0.0, settings["cell_size"], settings["diagonal"])
        cells = shared.setdefault(
            (Ground, scene, id(grid), query_filter.key, query_filter.links),
            Ground(scene, grid, self.ground, query_filter.links),
        )
        cells.take_up_edits()
        key = (Board, scene, settings["layer"], grid.center((0, 0)), grid.center((1, 1)))
        board = shared.setdefault(key, Board()) if settings["avoidance"] else Board()
        may_stay = self.is_placed and board is self.board and self.has_footing(cells)
        if not may_stay and not self._place(self.position, cells, board):
            cell = grid.cell_at(self.position)
            if not (must_have_room or self.is_placed or cell is None or cell in board.holders):
                self.is_placed, self.board, self.cell, board.holders[cell] = True, board, cell, self  # buried
            if must_have_room or not self.is_placed:
                raise no_cell(self.position)
        self.cells, self.filter, self._own_board = cells, query_filter, board
        self.errand.field = None
        body.radius = settings["radius"]
        body.size = body.radius or 0.25 * cells.cell_size
        services.steppers[self] = None

    def leave_mesh(self) -> None:
        """It stands on none."""

    def return_to_mesh(self) -> None:
        """It stands on none."""

    def has_footing(self, cells: Ground) -> bool:
        """Whether its cell, and any step that it is taking, are still open."""
        if self.board is not self._own_board:
            return False
        if self.origin is not None:
            return self.cell in cells.moves(self.origin)
        return cells.is_open(self.cell) and (self.exit is None or cells.is_open(self.exit))

    def put(self, point: Point) -> bool:
        return self._place(point, self.cells, self._own_board)

    def take(self, task: Duty | None) -> None:
        self.task, self.next_point = task, 0
        if self.exit is not None:
            self.put(self.end)
        self.begin_errand()

    def begin_errand(self, rest: float = 0.0) -> None:
        """Forgets its goal. It looks for the next one after `rest` seconds."""
        self.leave_post()
        self.errand, self.path, self.is_blocked = Errand(self.services.time), None, False
        self.errand.rests_until = self.services.time + rest
        self.errand.is_resting = rest > 0

    def leave_post(self) -> None:
        if self.post is not None and self.board.posts.get(self.post) is self:
            del self.board.posts[self.post]
        self.post = None

    def remove(self) -> None:
        self._lift()
        del self.services.steppers[self]
        super().remove()

    def yields_to(self, other: Stepper) -> bool:
        """Whether the other may have it make way."""
        if self.body.speed == 0 or self.exit is not None:
            return False
        if self.is_going:
            return True
        is_rival = (
            self.post is None and self.errand.told == "arrived" and self.errand.goal == other.errand.goal
        )
        return not (self.body.pinned or self.body.team != other.body.team or (is_rival and other.is_going))

    def middle(self, cell: Cell) -> Point:
        """Stands for the middle of the step from where it stands to a cell."""
        return _middle(self.end, self.cells.center(cell))

    def point_at(self, share: float) -> Point:
        """Where it is when that much of its step is done."""
        (from_x, from_y), (to_x, to_y) = self.start, self.end
        return from_x + (to_x - from_x) * share, from_y + (to_y - from_y) * share

    def turn_back(self) -> None:
        """Reverses its step, and those of the steppers right behind it, once nobody is just ahead of it."""
        board, file = self.board, [self]
        while (origin := file[-1].origin) is not None and board.holders.get(origin, self) is not self:
            file.append(board.holders[origin])
        if board.leavers.get(self.cell, self) is not self and board.leavers[self.cell] is not file[-1]:
            return
        steps = [(each, each.origin, each.share) for each in file if each.origin is not None]
        if len(steps) < len(file):
            return
        for each, _, _ in steps:
            each.end_step()
        for each, origin, share in steps:
            each.begin_step(origin)
            each.share = max(1.0 - share, 0.0)

    def begin_step(self, cell: Cell) -> None:
        board, body = self.board, self.body
        if board.holders.get(self.cell) is self:
            del board.holders[self.cell]
        board.middles.add(self.middle(cell))
        board.holders[cell] = board.leavers[self.cell] = self
        self.origin, self.cell, self.share = self.cell, cell, 0.0
        self.start, self.end = self.end, self.cells.center(cell)
        self.length = math.dist(self.start, self.end)
        body.heading_x = body.facing_x = (self.end[0] - self.start[0]) / self.length
        body.heading_y = body.facing_y = (self.end[1] - self.start[1]) / self.length
        self._note_visit()
        self._open_doors([self.start])

    def end_step(self) -> None:
        if self.origin is not None:
            del self.board.leavers[self.origin]
            self.board.middles.discard(_middle(self.start, self.end))
            self.came_from, self.origin = self.origin, None

    def enter(self, link: Link, cell: Cell) -> None:
        """Takes a link whose far end is free."""
        self.exit, self.board.holders[cell] = cell, self
        self.services.report("link", self.body, link)
        if not self.settings["wait_at_links"]:
            self.cross()

    def cross(self) -> None:
        if self.exit is not None:
            before = self.cell
            self.put(self.cells.center(self.exit))
            self.came_from, self.errand.gained_at = before, self.services.time
            self._open_doors([])

    def _place(self, point: Point, cells: Ground, board: Board) -> bool:
        cells.take_up_edits()
        cell = cells.nearest(
            point, lambda each: board.holders.get(each, self) is self is board.leavers.get(each, self)
        )
        if cell is None:
            return False
        if self.is_placed:
            self._lift()
        self.is_placed, self.board, self.cell, board.holders[cell] = True, board, cell, self
        self.body.x, self.body.y = self.end = cells.center(cell)
        self.services.crowd.disturb()
        return True

    def _lift(self) -> None:
        self.end_step()
        self.leave_post()
        for cell in self.cell, self.exit:
            if cell is not None:
                del self.board.holders[cell]
        self.exit = None

    def _note_visit(self) -> None:
        """One that is circling gives up its precedence, so that the same pushes are not made for ever."""
        errand = self.errand
        errand.trail.append(self.cell)
        visits = errand.trail.count(self.cell)
        errand.is_circling = visits >= _VISITS - 1
        if visits >= _VISITS and self.services.random.random() < 0.3:
            errand.began = self.services.time

    def _open_doors(self, way: list[Point]) -> None:
        """Opens those that lie in its cell, or on the way there."""
        doors = self.services.scene.closed_doors
        if doors and (self.filter.opens or self.filter.opens_all):
            tile = shapely.Polygon(self.cells.grid.corners(self.cell)).buffer(-1e-3 * self.cells.cell_size)
            area = tile.union(shapely.LineString([*way, self.end])) if way else tile
            for patch in list(doors.near(area.bounds)):
                if self.filter.passes(patch.door) and patch.shape.intersects(area):
                    patch.owner().open()
                    self.services.report("door", self.body, None, patch.owner())


def no_cell(point: Point) -> ValueError:
    """The error for a stepping agent that cannot be put at a point."""
    return ValueError(
        f"there is no free cell for an agent that steps, at ({point[0]:g}, {point[1]:g}) "
        "or anywhere on that side of the walls"
    )


def _middle(a: Point, b: Point) -> Point:
    return (round(a[0] + b[0], 5), round(a[1] + b[1], 5))
