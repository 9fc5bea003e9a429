"""GroupPath: one path for a group, from which each member gets a route at its own offset.

Along the path lie stations. At each, the formation is moved sideways until it clears the walls, or narrowed if it
cannot. A member walks from its place at one station to its place at the next, and falls in on the path itself
where a wall lies between the two. Points are complex numbers here, so that dividing by a direction turns them.
"""

from __future__ import annotations

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..._core.arguments import Point
from ...features import Link
from ...mesh.query.move_along_surface import SurfaceMover
from ...path import Path
from ..body.route import line_distance

#: A member leaves its place in the formation where keeping it would make the way this many times as long.
_DETOUR = 1.3
#: A point of a member's route is compared with the path at this many stations before and after the one in hand.
_NEARBY = 3


class _Station(NamedTuple):
    centre: complex
    forward: complex
    #: How far the formation is moved to the right, and the share of its width that is left.
    shift: float = 0.0
    scale: float = 1.0
    #: The link that starts here. Everybody passes the very ends of a link.
    link: Link | None = None
    is_gate: bool = False
    #: Whether the whole formation has room here. If not, the members only keep to their lanes.
    is_open: bool = False


class GroupPath:
    """`rays` counts the lines that it has tried, for whoever has a budget."""

    def __init__(self, path: Path, mover: SurfaceMover, offsets: list[Point], size: float) -> None:
        self.rays = 0
        self._in_hand = 0  # the station that `route` has come to
        self._mover, self._size = mover, size
        self._offsets = np.array(offsets) @ (1, 1j)
        self._extent = float(np.abs(self._offsets).max())
        ways = np.exp(1j * math.tau * np.arange(8) / 8)
        self._outline = set(self._offsets[(self._offsets / ways[:, None]).real.argmax(axis=1)].tolist())
        points, links = [complex(*point) for point in path], path.links
        corners = []
        for index, point in enumerate(points):
            before = _unit(point - points[max(index - 1, 0)])
            after = _unit(points[min(index + 1, len(points) - 1)] - point)
            if index in links or index - 1 in links:
                corners.append(_Station(point, before or after or 1, 0.0, 0.0, links.get(index), True))
            else:
                corners.append(self._station(point, _unit(before + after) or 1, 0j))
        self._stations = corners[:1]
        for a, b in pairwise(corners):
            way = b.centre - a.centre
            count = 1 if a.link else min(int(abs(way) / max(2 * self._extent, 12 * size)) + 1, 8)
            for n in range(1, count):
                push = 1j * (a.forward * a.shift * (count - n) + b.forward * b.shift * n) / count
                self._stations.append(self._station(a.centre + way * n / count, _unit(way), push))
            self._stations.append(b)

    def route(
        self, mover: SurfaceMover, start: Point, offset: Point, slot: Point
    ) -> tuple[list[Point], dict[int, Link]] | None:
        """A member's waypoints and links, or None if it cannot join the path from where it is."""
        self._mover = mover
        stations, points, links = self._stations, [complex(*start)], {}
        is_loose = False
        centre: complex | None = None  # of the station, if the last point is the member's place at one
        first = min(range(1, len(stations)), key=lambda index: self._distance(index, points[0]))
        for index in range(first, len(stations)):
            self._in_hand = index
            before, station, here = stations[index - 1], stations[index], points[-1]
            if before.link is not None and here == before.centre:
                links[len(points) - 1] = before.link
                points.append(station.centre)
                if index < len(stations) - 1:
                    continue
                before, here = station, station.centre
            is_last = index == len(stations) - 1
            place = complex(*slot) if is_last else self._place(station, complex(*offset))
            onward = self._way(here, before.centre, station, place, is_last or station.is_gate)
            if onward is None:
                return None
            for point in onward:
                # A point that only served to get it past a wall is dropped where it has turned out a detour.
                if (
                    is_loose
                    and len(points) > 1
                    and len(points) - 2 not in links
                    and self._is_detour(points[-2], points[-1], point)
                ):
                    points.pop()
                elif centre is not None and len(points) > 1:
                    points[-1] = self._blunted(points[-2], points[-1], point, centre)
                points.append(point)
                centre = station.centre if point == place and not station.is_gate else None
                is_loose = not station.is_gate or point != place
            is_loose &= not (onward and station.is_open)
        return [(point.real, point.imag) for point in points], links

    def _way(
        self, here: complex, behind: complex, station: _Station, place: complex, must_reach: bool
    ) -> list[complex] | None:
        """The points that lead to a member's place at a station, or as far as it needs to go if it is past that."""

        def finish(point: complex) -> list[complex] | None:
            if not must_reach and ((place - point) / station.forward).real <= 0:
                return [] if self._is_clear(point, station.centre) else None
            return [place] if self._is_clear(point, place) else None

        if (rest := finish(here)) is not None:
            return rest
        count = min(int(abs(station.centre - behind) / self._size) + 1, 24)
        line = [station.centre + (behind - station.centre) * n / count for n in range(count + 1)]
        seen = next((n for n, point in enumerate(line) if self._is_clear(here, point)), None)
        if seen is None:
            return None
        for n in range(seen, -1, -1):
            if (rest := finish(line[n])) is not None:
                return [line[seen], *([line[n]] if n != seen else []), *rest]
        return None

    def _is_detour(self, a: complex, b: complex, c: complex) -> bool:
        return abs(b - a) + abs(c - b) > abs(c - a) + 0.5 * self._size and self._is_clear(a, c)

    def _blunted(self, a: complex, b: complex, c: complex, centre: complex) -> complex:
        """The place `b`, or a point nearer to its station's centre if going by the place would be a long way round."""
        if abs(b - a) + abs(c - b) > _DETOUR * abs(c - a) + self._size:
            most = (self._cost(a, b) + self._cost(b, c)) / _DETOUR
            for share in 0.5, 0.25, 0.0:
                nearer = centre + share * (b - centre)
                if self._cost(a, nearer) + self._cost(nearer, c) < most:
                    return nearer
        return b

    def _cost(self, a: complex, b: complex) -> float:
        self.rays += 1
        return self._mover.cost(-1, a.real, a.imag, b.real, b.imag)

    def _place(self, station: _Station, offset: complex) -> complex:
        if station.is_gate:
            return station.centre
        turned = offset / station.forward
        local = complex(turned.real if station.is_open else 0, station.shift + station.scale * turned.imag)
        place = station.centre + local * station.forward
        return place if self._is_clear(station.centre, place) else station.centre

    def _station(self, centre: complex, forward: complex, push: complex) -> _Station:
        """`push` is how far the formation would be moved here if there were no walls near."""
        across = (self._offsets / forward).imag
        low, high = float(across.min()), float(across.max())
        reach = 2 * self._extent + abs(push) + self._size
        left, right = (self._room(centre, side * forward, reach) - 0.3 * self._size for side in (-1j, 1j))
        if high - low <= left + right:
            shift = min(max((push / forward).imag, -left - low), right - high)
            ends = [centre + 1j * forward * shift + offset for offset in self._outline]
            is_open = all(
                self._mover.cost(-1, centre.real, centre.imag, end.real, end.imag) < math.inf for end in ends
            )
            return _Station(centre, forward, shift, is_open=is_open)
        scale = max(left + right, 0.0) / max(high - low, 1e-9)
        return _Station(centre, forward, 0.5 * (right - left - scale * (low + high)), scale)

    def _room(self, point: complex, way: complex, reach: float) -> float:
        end = point + way * reach
        hit = self._mover.cast(point.real, point.imag, end.real, end.imag)
        return reach if hit is None else abs(complex(*hit.point) - point)

    def _is_clear(self, a: complex, b: complex) -> bool:
        """Whether no wall is in the way, nor much ground that is costlier than at both ends."""
        cost = self._cost(a, b)
        if cost == math.inf or not self._mover.filtered.weighted:
            return cost < math.inf
        length, cost = abs(b - a), cost - 2 * self._size
        return cost <= length or cost <= self._rate(a) * length

    def _rate(self, point: complex) -> float:
        """What a pixel costs on the group's own path near a point, or on plain ground if that is more."""
        near = range(max(self._in_hand - _NEARBY, 1), min(self._in_hand + _NEARBY + 1, len(self._stations)))
        index = min(near, key=lambda index: self._distance(index, point))
        a, b = self._stations[index - 1].centre, self._stations[index].centre
        self.rays += _NEARBY
        cost = self._mover.cost(-1, a.real, a.imag, b.real, b.imag)
        return max(1.05 * cost / max(abs(b - a), 1e-9), 1.0) if cost < math.inf else 1.0

    def _distance(self, index: int, point: complex) -> float:
        before, b = self._stations[index - 1], self._stations[index].centre
        a = b if before.link else before.centre
        return line_distance(a.real, a.imag, b.real, b.imag, point.real, point.imag)


def _unit(way: complex) -> complex:
    return way / abs(way) if way else 0j
