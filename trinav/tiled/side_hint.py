"""Tells whether a map that is loaded as seen from above looks like a side view."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from . import marks
from .model import Document, Layer
from .side_marks import Kind, layer_kind, property_kind

HINT = 'it looks like a side view. If it is one, load it with view="side"; if not, with view="top"'
#: Seen from above, there is a floor: tiles cover at least this share of the map, apart from its backdrop.
_FLOORED = 0.8
#: Ground lies along at least this share of the bottom row, and at most this share of the top row.
_BOTTOM, _TOP = 0.5, 0.15
#: A smaller map has no shape to tell by.
_LEAST_CELLS = 48


def looks_like_a_side_view(document: Document) -> bool:
    """Whether it has no floor; and has platforms or ladders, or else ground that lies along its bottom."""
    region = document.region
    if not document.layout.is_orthogonal or region.size < _LEAST_CELLS or document.storey:
        return False
    kinds = {layer: _kind(layer) for layer in document.layers if layer.kind in ("tiles", "objects")}
    has_sign = not {Kind.PLATFORM, Kind.LADDER}.isdisjoint(kinds.values())
    ground = [layer for layer, kind in kinds.items() if kind is Kind.GROUND]
    drawn = [layer for layer, kind in kinds.items() if kind is not Kind.BACKDROP and layer.tiles]
    if not (has_sign or ground) or any(_count(layer) >= _FLOORED * region.size for layer in drawn):
        return False
    if _covered(document, drawn).mean() >= _FLOORED:
        return False
    solid = _covered(document, ground)
    rest = _covered(document, [layer for layer in drawn if layer not in ground])
    # Seen from above, things are drawn on the ground. From the side, they are drawn in the air over it.
    is_walked_on = (rest & solid).sum() > (rest & ~solid).sum()
    return has_sign or bool(solid[-1].mean() >= _BOTTOM and solid[0].mean() <= _TOP and not is_walked_on)


def ground_layers(document: Document) -> list[Layer]:
    """Those with content that are named for ground, which is solid only in a side view."""
    return [
        layer for layer in document.layers if (layer.tiles or layer.objects) and _kind(layer) is Kind.GROUND
    ]


def _kind(layer: Layer) -> Kind | None:
    found = property_kind(layer.properties)
    kind = found[0] if found else layer_kind(layer.name)
    is_wall = marks.layer_meaning(layer.name) in (marks.Meaning.WALLS, marks.Meaning.BLOCKS)
    return None if kind is Kind.GROUND and is_wall else kind


def _count(layer: Layer) -> int:
    return int(layer.cells.counts[1:].sum()) if layer.cells else 0


def _covered(document: Document, layers: list[Layer]) -> NDArray[np.bool_]:
    region = document.region
    covered = np.zeros((region.height, region.width), bool)
    for cells in filter(None, (layer.cells for layer in layers)):
        covered[region.overlap(cells.region)] |= cells.kinds[cells.region.overlap(region)] != 0
    return covered
