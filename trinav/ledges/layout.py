"""Layout: keeps a space's blocks and ledges up with a scene."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any

from .._core.arguments import Point
from .._core.job import Work
from ..geometry.parts import Bounds
from ..scene.query_filter import QueryFilter
from ..scene.scene import Scene
from .kinds import Matter
from .outlines import WALLS, Edge, Outlines
from .parts import Block, Ledge, new_block
from .physique import Physique
from .space import Space

SOLID, HAZARD, PLATFORM, RUNG = Matter.SOLID, Matter.HAZARD, Matter.PLATFORM, Matter.RUNG
#: So many edges or blocks are a slice of work, which counts for so many steps.
_BATCH, _BATCH_STEPS = 64, 256
_RUNG_STEPS, _MOST_RUNGS = 24, 4096
#: A ceiling is low if something lies less than this share of a jump's height under it.
_LOW = 0.25


class Layout:
    """After `update`, its user empties `added`, `removed` and `touched`."""

    def __init__(self, scene: Scene, physique: Physique, query_filter: QueryFilter) -> None:
        self._scene, self._physique = scene, physique
        self.outlines = Outlines(scene, query_filter)
        self.space = Space(physique, scene.floor_bounds)
        self._parts: dict[Any, dict[Edge, list[Block]]] = {}
        #: For each ladder's box: its top, and its rungs by height.
        self._ladders: dict[Bounds, tuple[Block, dict[float, Block]]] = {}
        self._ladder_count = 0
        self._is_new = True
        self.added: list[Ledge] = []
        self.removed: list[Ledge] = []
        #: Boxes around all that has changed since the first update.
        self.touched: list[Bounds] = []

    def update(self) -> Work[None]:
        self._is_new = self.outlines.version < 0
        space, wide, tall = self.space, self._physique.half_width, self._physique.half_height
        space.pit = self._scene.floor_bounds[3] + tall
        boxes: list[Bounds] = []
        count = 0
        for change in self.outlines.changes(boxes):
            if change is None:
                yield _BATCH_STEPS
                continue
            key, edges = change
            old, new = self._parts.pop(key, {}), {}
            for edge in edges:
                if edge not in new:
                    new[edge] = old.pop(edge) if edge in old else self._add_edge(edge, key == WALLS)
                count += 1
                if count % _BATCH == 0:
                    yield _BATCH_STEPS
            for blocks in old.values():
                for block in blocks:
                    self._remove(block)
            if new:
                self._parts[key] = new
        self._update_ladder_tops()
        for box in boxes:
            self._touch(box[0] - wide, box[1] - tall, box[2] + wide, box[3] + tall)
        touched = [(-math.inf, -math.inf, math.inf, math.inf)] if self._is_new else self.touched[:]
        near = list(
            dict.fromkeys([each for box in touched for each in space.near(box[0], box[1], box[2], box[3])])
        )
        for count in range(0, len(near), _BATCH):
            self._find_ledges(near[count : count + _BATCH])
            yield _BATCH_STEPS
        for box in self._ladders_near(touched if self._is_new else self.touched):
            yield _RUNG_STEPS * self._update_rungs(box)

    def nearest_room(self, x: float, y: float) -> Point | None:
        """The nearest place at which the body is in nothing solid. None if there is none within some bodies."""
        space, physique = self.space, self._physique
        if not space.overlaps(x, y, SOLID) and self.outlines.is_open(x, y):
            return (x, y)
        for bodies in 0.5, 1.5, 4.0:
            for place in space.ways_out(x, y, bodies * 2.0 * max(physique.half_width, physique.half_height)):
                if self.outlines.is_open(*place):
                    return place
        return None

    def _touch(self, left: float, top: float, right: float, bottom: float) -> None:
        if not self._is_new:
            self.touched.append((left, top, right, bottom))

    def _add_edge(self, edge: Edge, is_wall: bool) -> list[Block]:
        blocks = self.space.blocks_of(edge[1], edge[2], edge[3], edge[4], edge[0])
        for block in blocks:
            block.is_wall = is_wall
            self.space.add(block)
            self._touch(block.left, block.top, block.right, block.bottom)
        return blocks

    def _remove(self, block: Block) -> None:
        self.space.remove(block)
        self.removed += block.ledges
        self._touch(block.left, block.top, block.right, block.bottom)

    def _find_ledges(self, blocks: list[Block]) -> None:
        """Only edges are blocks, so a floor that is deep inside something looks bare, and must be tested."""
        floors = [block for block in blocks if block.floor_left <= block.floor_right]
        parts = [self.space.bare_parts(block) for block in floors]
        xs, ys = [], []
        for index, block in enumerate(floors):
            for ledge in () if block.is_wall else parts[index]:
                xs.append(0.5 * (ledge.left + ledge.right))
                ys.append(ledge.y)
        answers = iter(self.outlines.are_unwalled(xs, ys) if xs else ())
        for index, block in enumerate(floors):
            ledges = []
            for ledge in parts[index]:
                is_unwalled = block.is_wall or next(answers)
                if is_unwalled and self.outlines.is_bare(0.5 * (ledge.left + ledge.right), ledge.y, HAZARD):
                    ledges.append(self._keep(ledge, block.ledges))
            for ledge in block.ledges:
                self.removed.append(ledge)
                self._touch(ledge.left, ledge.y, ledge.right, ledge.y)
            block.ledges = ledges

    def _keep(self, ledge: Ledge, old: list[Ledge]) -> Ledge:
        """One that is as it was stays the same object, and is taken out of `old`."""
        for other in old:
            has_same_brinks = other.left_brink == ledge.left_brink and other.right_brink == ledge.right_brink
            if has_same_brinks and other.left == ledge.left and other.right == ledge.right:
                old.remove(other)
                return other
        self.added.append(ledge)
        self._touch(ledge.left, ledge.y, ledge.right, ledge.y)
        return ledge

    def _ladders_near(self, boxes: list[Bounds]) -> list[Bounds]:
        physique, near = self._physique, []
        wide = 4.0 * physique.half_width + self._jump_length()
        tall = 2.0 * physique.half_height + physique.jump_height
        for ladder in self._ladders:
            left, top, right, bottom = ladder[0] - wide, ladder[1] - tall, ladder[2] + wide, ladder[3] + tall
            for box_left, box_top, box_right, box_bottom in boxes:
                if box_left <= right and box_top <= bottom and box_right >= left and box_bottom >= top:
                    near.append(ladder)
                    break
        return near

    def _update_ladder_tops(self) -> None:
        old, self._ladders = self._ladders, {}
        for box in self.outlines.ladders:
            if box in old:
                self._ladders[box] = old.pop(box)
            else:
                block = self._add_edge((PLATFORM, box[0], box[1], box[2], box[1]), False)[0]
                self._ladder_count += 1
                block.ladder = self._ladder_count
                self._ladders[box] = block, {}
        for top, rungs in old.values():
            for block in (top, *rungs.values()):
                self._remove(block)

    def _update_rungs(self, box: Bounds) -> int:
        """Gives their number. There is one level with each ledge beside the ladder, to step off at."""
        physique, (left, _, right, lowest) = self._physique, box
        top, old = self._ladders[box]
        if physique.climb_speed == 0.0:
            return 1
        middle, wide = 0.5 * (left + right), 2.0 * physique.half_width
        heights = {top.top}
        for block in self.space.near(left - wide, top.top, right + wide, lowest):
            for ledge in block.ledges if block.matter != RUNG else ():
                is_under = ledge.left <= middle <= ledge.right
                if ledge.y_at(middle if is_under else ledge.left) >= top.top and (
                    is_under or ledge.slope == 0.0
                ):
                    heights.add(ledge.y_at(middle))
                    if is_under and abs(ledge.y + physique.half_height - box[3]) <= physique.stair:
                        lowest = ledge.y_at(middle)
        anchors = [*sorted([y for y in heights if y < lowest]), lowest]
        heights = {lowest}
        for high, low in pairwise(anchors):
            count = min(int((low - high) / physique.rung_gap) + 1, _MOST_RUNGS)
            heights.update([high + (low - high) * number / count for number in range(count)])
        heights.update(self._grazing_heights(left, top.top, right, lowest))
        for y in sorted(old.keys() - heights):
            self._remove(old.pop(y))
        blocks = []
        for y in sorted(heights - old.keys()):
            block = old[y] = new_block(left, y, right, y, RUNG)
            block.floor_left, block.floor_right, block.ladder = left, right, top.ladder
            self.space.add(block)
            blocks.append(block)
        self._find_ledges(blocks)
        return len(old)

    def _grazing_heights(self, left: float, top: float, right: float, bottom: float) -> list[float]:
        """Where a jump off a ladder peaks just under a low ceiling. One that hits it does not get as far."""
        space, physique, heights = self.space, self._physique, []
        rise, reach = physique.jump_height + physique.lip, 0.5 * self._jump_length()
        for block in space.near(left - reach, top - rise, right + reach, bottom - rise):
            if not (block.is_ceiling and top < block.bottom + rise < bottom):
                continue
            low = block.bottom + _LOW * physique.jump_height
            for index in range(space.look(block.left, block.bottom, block.right, low)):
                under = space.found[index]
                is_near = under.left <= right + reach and under.right >= left - reach
                if is_near and under.top > block.bottom and under.matter != RUNG:
                    heights.append(block.bottom + rise)
        return heights

    def _jump_length(self) -> float:
        return 2.0 * self._physique.speed * self._physique.jump_speed / self._physique.gravity
