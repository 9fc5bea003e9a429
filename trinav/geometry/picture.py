"""Picture: flat shapes in drawing order, which can be written as SVG here or as PNG by `trinav.pygame`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from .parts import simple_parts

TEXT_SIZE = 13


@dataclass(frozen=True)
class Area:
    """Filled polygons, with their holes."""

    name: str
    shape: BaseGeometry
    color: str


@dataclass(frozen=True)
class Lines:
    """An (n, k, 2) array of n lines through k points each. `width` is in the picture's pixels."""

    name: str
    points: NDArray[np.float64]
    color: str
    width: float = 1


@dataclass(frozen=True)
class Marker:
    """A dot, with any text above it."""

    point: Point
    color: str
    text: str = ""
    radius: float = 4


Mark: TypeAlias = Area | Lines | Marker


@dataclass
class Picture:
    """Marks are in map coordinates, and are drawn at `(point - offset) * zoom`."""

    size: tuple[int, int]
    offset: Point
    zoom: float
    background: str
    title: str
    marks: list[Mark] = field(default_factory=list)

    def svg(self) -> bytes:
        """The picture as an SVG document."""
        width, height = map(str, self.size)
        root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=width, height=height)
        root.set("viewBox", f"0 0 {width} {height}")
        SubElement(root, "title").text = printable(self.title)
        SubElement(root, "rect", width=width, height=height, fill=self.background)
        for mark in self.marks:
            if isinstance(mark, Area):
                rings = shapely.get_rings(simple_parts(mark.shape) or None)
                steps = "".join(f"{self._steps(shapely.get_coordinates(ring)[None])}Z" for ring in rings)
                SubElement(
                    root, "path", {"class": mark.name, "fill-rule": "evenodd"}, fill=mark.color, d=steps
                )
            elif isinstance(mark, Lines):
                style = {"class": mark.name, "stroke-width": f"{mark.width:g}", "stroke-linejoin": "round"}
                SubElement(root, "path", style, fill="none", stroke=mark.color, d=self._steps(mark.points))
            else:
                self._add_marker(root, mark)
        indent(root)
        document: bytes = tostring(root, "utf-8", xml_declaration=True)
        return document

    def _steps(self, lines: NDArray[np.float64]) -> str:
        """The path data for an (n, k, 2) array, formatted in one go."""
        template = ("M" + " ".join(["%.6g,%.6g"] * lines.shape[1])) * len(lines)
        return template % tuple(((lines - self.offset) * self.zoom).ravel().tolist())

    def _add_marker(self, root: Element, marker: Marker) -> None:
        x, y = (np.subtract(marker.point, self.offset) * self.zoom).tolist()
        SubElement(root, "circle", cx=f"{x:.6g}", cy=f"{y:.6g}", r=f"{marker.radius:g}", fill=marker.color)
        if marker.text:
            style = f"font:{TEXT_SIZE}px sans-serif;text-anchor:middle;paint-order:stroke;stroke-width:3"
            place = {"x": f"{x:.6g}", "y": f"{y - marker.radius - 4:.6g}"}
            label = SubElement(root, "text", place, style=style, fill=marker.color, stroke="white")
            label.text = printable(marker.text)


def printable(text: str) -> str:
    """The text with control characters spelled out, since they would break XML or steer a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
