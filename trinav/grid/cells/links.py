"""Links: the hops between cells that a scene's links give, kept up with each edit."""

from __future__ import annotations

import math

from ...features import Link
from ...geometry.box_index import BoxIndex
from ...scene.query_filter import QueryFilter
from ...scene.scene import Scene
from .endpoints import End, Endpoints
from .islands import Islands
from .jump_table import JumpTable

# An end that has no cell looks for one again after an edit within this many cells.
_LOOKOUT = 16.0


class Hop:
    """One direction of a link, between the places where a body can stand at its ends."""

    link: Link
    entrance: End
    exit: End
    #: The link's cost, in units of `cell_size`.
    length: float
    #: False while the link is off, for the way back along a one-way link, for other keys than are selected, and
    #: once the hop is out of date.
    is_on: bool
    #: The hop the other way.
    back: Hop


class Placement:
    """A link, and its two hops if a body can stand at both ends."""

    link: Link
    #: The names of the closed doors near its ends, and the first hop for each set of those that keys have opened.
    doors: frozenset[str]
    ways: dict[frozenset[str], Hop | None]
    #: The one for the keys that are selected.
    hop: Hop | None
    #: The ends on the plane. An edit further than `reach` from both cannot move them.
    a_x: float
    a_y: float
    b_x: float
    b_y: float
    reach: float


class Links:
    """A link that is switched off keeps its hops and its marks in the jump table, so that costs next to nothing."""

    def __init__(self, table: JumpTable, ends: Endpoints, islands: Islands, closed_doors: BoxIndex) -> None:
        self.closed_doors = closed_doors
        self.table = table
        self.ends = ends
        self.islands = islands
        self.placements: dict[Link, Placement] = {}
        #: Those with doors near.
        self.by_doors: dict[Link, Placement] = {}
        self.links_on: tuple[Link, ...] = ()
        self.hops: list[Hop] = []
        #: By cell, the hops that leave it.
        self.leaving: dict[int, list[Hop]] = {}
        #: The cells that have gained or lost a hop, for the owner to take.
        self.changed: list[int] = []
        self.onward: dict[int, set[int]] | None = None  # for an island, those that its links lead to

    def select(self, keys: QueryFilter | None) -> None:
        """Switches to the hops for these keys, which `ends` must be using. Take up edits only with None."""
        self.onward = None
        for placement in self.by_doors.values():
            names = []
            for name in placement.doors:
                if keys is not None and keys.passes(name):
                    names.append(name)
            opened = frozenset(names)
            if opened not in placement.ways:
                placement.ways[opened] = self._find_hop(placement)
            self._turn(placement.hop, False)
            placement.hop = placement.ways[opened]
            self._turn(placement.hop, placement.link.enabled)

    def take_up(self, scene: Scene) -> None:
        """Takes in the links that were added, removed or switched."""
        if len(self.placements) > len(scene.links):
            self._take_up(list(self.placements))
        if scene.links_on is not self.links_on:
            self._take_up(_in_only_one(self.links_on, scene.links_on))
            self.links_on = scene.links_on

    def _take_up(self, links: list[Link]) -> None:
        self.onward = None
        for link in links:
            placement = self.placements.get(link)
            if link._removed:
                if placement is not None:
                    self.by_doors.pop(link, None)
                    self._keep_only(self.placements.pop(link), None)
            elif placement is None:
                layout = self.table.layout
                placement = self.placements[link] = Placement.__new__(Placement)
                placement.link, placement.ways = link, {}
                placement.a_x, placement.a_y = layout.plane_x(link.a[0]), layout.plane_y(link.a[1])
                placement.b_x, placement.b_y = layout.plane_x(link.b[0]), layout.plane_y(link.b[1])
                self._place(placement)
            else:
                self._turn(placement.hop, link.enabled)

    def place_again(self, boxes: list[tuple[float, float, float, float]]) -> None:
        """Finds the ends anew for the links near these boxes of pixels, in which walls have changed."""
        self.onward = None
        layout = self.table.layout
        near = {}
        for box in boxes if self.placements else ():
            left, top = layout.plane_x(box[0]), layout.plane_y(box[1])
            right, bottom = layout.plane_x(box[2]), layout.plane_y(box[3])
            for placement in self.placements.values():
                gap_a = max(
                    left - placement.a_x, placement.a_x - right, top - placement.a_y, placement.a_y - bottom
                )
                gap_b = max(
                    left - placement.b_x, placement.b_x - right, top - placement.b_y, placement.b_y - bottom
                )
                if min(gap_a, gap_b) <= placement.reach:
                    near[placement.link] = placement
        for placement in near.values():
            self._place(placement)

    def reachable(self, island: int) -> set[int]:
        """The islands that one can get to from this one."""
        if self.onward is None:
            self.onward = {}
            for hop in self.hops:
                if hop.is_on:
                    here, there = self.islands.of(hop.entrance.cell), self.islands.of(hop.exit.cell)
                    self.onward.setdefault(here, set()).add(there)
        found, waiting = {island}, [island]
        while waiting:
            for other in self.onward.get(waiting.pop(), ()):
                if other not in found:
                    found.add(other)
                    waiting.append(other)
        return found

    def _place(self, placement: Placement) -> None:
        link, layout = placement.link, self.table.layout
        hop = self._find_hop(placement)
        self._keep_only(placement, hop)
        self._turn(hop, link.enabled)
        cell = (
            math.fabs(layout.across_x)
            + math.fabs(layout.across_y)
            + math.fabs(layout.down_x)
            + math.fabs(layout.down_y)
        )
        placement.reach = 5 * self.ends.radius + cell
        if hop is None:
            placement.reach += _LOOKOUT
        else:
            placement.reach += max(self.ends.leg(hop.entrance), self.ends.leg(hop.exit))
        names, reach = [], placement.reach * layout.cell_size
        for x, y in (link.a, link.b) if len(self.closed_doors) else ():
            for patch in self.closed_doors.near((x - reach, y - reach, x + reach, y + reach)):
                names.append(patch.door)
        placement.doors = frozenset(names)
        if names:
            self.by_doors[link] = placement
        else:
            self.by_doors.pop(link, None)

    def _find_hop(self, placement: Placement) -> Hop | None:
        """The first of the two hops between the link's ends as they are now. It is new only if it has to be."""
        link = placement.link
        a, b = self.ends.place(link.a, link.a), self.ends.place(link.b, link.b)
        if a is None or b is None:
            return None
        for hop in placement.ways.values():
            if hop is not None and self._is_same(hop.entrance, a) and self._is_same(hop.exit, b):
                return hop
        hop = self._add_hop(link, a, b)
        hop.back = self._add_hop(link, b, a)
        hop.back.back = hop
        return hop

    def _is_same(self, end: End, other: End) -> bool:
        return end.cell == other.cell and end.point == other.point

    def _turn(self, hop: Hop | None, is_on: bool) -> None:
        if hop is not None:
            hop.is_on, hop.back.is_on = is_on, is_on and hop.link.two_way

    def _add_hop(self, link: Link, entrance: End, exit_: End) -> Hop:
        hop = Hop.__new__(Hop)
        hop.link, hop.entrance, hop.exit, hop.is_on = link, entrance, exit_, False
        hop.length = link.cost / self.table.layout.cell_size
        self.hops.append(hop)
        self.leaving.setdefault(entrance.cell, []).append(hop)
        self.table.linked[entrance.cell] = 1
        self.changed.append(entrance.cell)
        return hop

    def _keep_only(self, placement: Placement, kept: Hop | None) -> None:
        """Makes this the hop for those with no keys, and drops the others."""
        for hop in dict.fromkeys(placement.ways.values()):
            if hop is not None and hop is not kept:
                self._drop_hop(hop)
                self._drop_hop(hop.back)
        placement.hop, placement.ways = kept, {frozenset(): kept}

    def _drop_hop(self, hop: Hop) -> None:
        hop.is_on = False
        cell = hop.entrance.cell
        self.hops.remove(hop)
        self.leaving[cell].remove(hop)
        if not self.leaving[cell]:
            del self.leaving[cell]
            self.table.linked[cell] = 0
        self.changed.append(cell)


def _in_only_one(old: tuple[Link, ...], new: tuple[Link, ...]) -> list[Link]:
    """The links that one has and the other lacks. They mostly begin and end alike, which is quick to pass over."""
    first, old_end, new_end = 0, len(old), len(new)
    while first < old_end and first < new_end and old[first] is new[first]:
        first += 1
    while first < old_end and first < new_end and old[old_end - 1] is new[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
    old, new = old[first:old_end], new[first:new_end]
    before, now = set(old), set(new)
    return [link for link in old if link not in now] + [link for link in new if link not in before]
