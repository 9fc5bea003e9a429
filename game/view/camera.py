"""Camera: which part of the map is on the screen, and how large."""

import math

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]

#: Mostly whole numbers and halves, at which pixel art stays crisp.
ZOOMS = [step * 2.0**power for power in range(-24, 16) for step in (1, 1.5)]


class Camera:
    """Follows a point, and stays over the map. `size` is how large the map's things are: 1 for 16 px tiles."""

    def __init__(self, bounds: Bounds, centre: Point, size: float, lines: float) -> None:
        self.bounds = bounds
        self.centre = centre
        self.view = (1, 1)
        self.zoom = 1.0
        self._size = size
        #: How many lines of pixel art should fill the view's height.
        self._lines = lines
        self._steps = 0

    def resize(self, view: tuple[int, int]) -> None:
        if view != self.view:
            self.view = view
            self.zoom_by(0)

    def take_over(self, other: "Camera") -> None:
        """Copies the view from the camera of the same map's last run."""
        self.centre, self.view, self._steps = other.centre, other.view, other._steps
        self.zoom_by(0)

    def zoom_by(self, steps: int) -> None:
        """Zooms in, or out for negative steps, as far as is useful."""
        left, top, right, bottom = self.bounds
        whole = min(self.view[0] / (right - left), self.view[1] / (bottom - top))
        nearest = _rung(12 / self._size)
        farthest = min(max(_rung(whole * 0.85), _rung(0.25 / self._size)), nearest)
        usual = _rung(max(self.view[1] / self._lines / self._size, whole * 0.85))
        rung = min(max(usual + self._steps + steps, min(farthest, usual)), max(nearest, usual))
        self._steps, self.zoom = rung - usual, ZOOMS[rung]

    def follow(self, target: Point, dt: float) -> None:
        ease = 1 - math.exp(-6 * dt)
        (x, y), (to_x, to_y) = self._kept_inside(self.centre), self._kept_inside(target)
        self.centre = (x + (to_x - x) * ease, y + (to_y - y) * ease)

    @property
    def shift(self) -> tuple[int, int]:
        """The view's top left, in whole screen pixels from the map's origin."""
        x, y = self._kept_inside(self.centre)
        return round(x * self.zoom - self.view[0] / 2), round(y * self.zoom - self.view[1] / 2)

    @property
    def offset(self) -> Point:
        """The point of the map at the view's top left."""
        return self.to_map((0, 0))

    def to_screen(self, point: Point) -> tuple[int, int]:
        left, top = self.shift
        return round(point[0] * self.zoom) - left, round(point[1] * self.zoom) - top

    def to_map(self, pixel: Point) -> Point:
        left, top = self.shift
        return (pixel[0] + left) / self.zoom, (pixel[1] + top) / self.zoom

    def _kept_inside(self, point: Point) -> Point:
        def along(axis: int) -> float:
            low, high = self.bounds[axis], self.bounds[axis + 2]
            half = self.view[axis] * 0.45 / self.zoom
            if high - low <= self.view[axis] / self.zoom:
                return (low + high) / 2
            return min(max(point[axis], low + half), high - half)

        return along(0), along(1)


def _rung(zoom: float) -> int:
    return min(range(len(ZOOMS)), key=lambda rung: abs(math.log(ZOOMS[rung] / zoom)))
