"""Decodes a tile layer's cells with NumPy, from every encoding, whole or in chunks."""

from __future__ import annotations

import base64
import functools
import io
import sys
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from ..errors import MapError
from ..geometry.contours import MOST_CELLS
from . import limits
from .json_form import ListedCells

#: NumPy's text reader takes some 20 bytes for each cell of a line, so it is given this much text at a time.
_CSV_SLICE = 2**16
#: Gids below this, with their four flag bits, are numbered through a table rather than by sorting.
_TABLE_GIDS = 2**18
_NOT_GIDS = "a cell holds something other than a whole number from 0 to 4294967295"


class Region(NamedTuple):
    """A rectangle of cells."""

    column: int
    row: int
    width: int
    height: int

    @property
    def size(self) -> int:
        return self.width * self.height

    @staticmethod
    def around(regions: Sequence[Region]) -> Region:
        """The least region that holds all the cells of `regions`, which must be within the limit on cells."""
        regions = [region for region in regions if region.size] or [Region(0, 0, 0, 0)]
        column, row = min(region.column for region in regions), min(region.row for region in regions)
        width = max(region.column + region.width for region in regions) - column
        height = max(region.row + region.height for region in regions) - row
        limits.check(width * height, MOST_CELLS, f"cells ({width} × {height})")
        return Region(column, row, width, height)

    def holds(self, columns: NDArray[np.intp], rows: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Which of these cells are in the region."""
        across, down = columns - self.column, rows - self.row
        return (across >= 0) & (across < self.width) & (down >= 0) & (down < self.height)

    def overlap(self, other: Region) -> tuple[slice, slice]:
        """The rows and columns, of an array over this region, that are also in `other`."""
        top, left = other.row - self.row, other.column - self.column
        return slice(max(top, 0), max(top + other.height, 0)), slice(max(left, 0), max(left + other.width, 0))


@dataclass(frozen=True)
class Cells:
    """A layer's cells. `gids[kinds[y, x]]` is the gid at (x, y) in the region, with flags; `gids[0]` is 0."""

    region: Region
    kinds: NDArray[np.unsignedinteger[Any]]
    gids: list[int]

    @functools.cached_property
    def counts(self) -> NDArray[np.intp]:
        """How many cells there are of each kind."""
        counts = np.zeros(len(self.gids), np.intp)
        for rows in np.array_split(self.kinds, self.kinds.size // 2**18 + 1):  # bincount makes a wide copy
            counts += np.bincount(rows.ravel(), minlength=len(counts))
        return counts

    def where(self, chosen: Sequence[int]) -> NDArray[np.bool_]:
        """Which cells are of the chosen kinds."""
        table = np.zeros(len(self.gids), bool)
        table[list(chosen)] = True
        return np.asarray(table[self.kinds])


def read_cells(data: Element, pieces: Sequence[tuple[Region, Element]], quota: limits.Quota) -> Cells:
    """Joins the pieces (a layer's `data`, or its chunks) in the least region that holds the cells in use."""
    used = []
    for region, element in pieces:
        gids = _decode(element, data.get("encoding", ""), data.get("compression", ""), region.size)
        if len(gids) != region.size:
            held = "more" if len(gids) > region.size else f"{len(gids):,}"
            raise MapError(
                f"{region.width} × {region.height} = {region.size:,} cells are due, but it holds {held}"
            )
        if gids.any():
            used.append(_trimmed(region, gids.reshape(region.height, region.width)))
    whole = Region.around([region for region, _ in used])
    if len(used) == 1:
        return _numbered(whole, used[0][1])
    quota.add(max(whole.size - sum(region.size for region, _ in pieces), 0))
    joined = np.zeros((whole.height, whole.width), np.uint32)
    for region, gids in used:
        joined[whole.overlap(region)] = gids
    return _numbered(whole, joined)


def _trimmed(region: Region, gids: NDArray[np.uint32]) -> tuple[Region, NDArray[np.uint32]]:
    top, bottom = np.flatnonzero(gids.any(axis=1))[[0, -1]].tolist()
    left, right = np.flatnonzero(gids.any(axis=0))[[0, -1]].tolist()
    used = Region(region.column + left, region.row + top, right - left + 1, bottom - top + 1)
    return used, gids[region.overlap(used)]


def _numbered(region: Region, gids: NDArray[np.uint32]) -> Cells:
    keys = gids << 4  # with the flags moved to the low end, so that the keys stay small
    keys |= gids >> 28
    keys[keys < 16] = 0  # flags on no tile
    largest = int(keys.max(initial=0))
    if largest < _TABLE_GIDS * 16:
        present = np.zeros(largest + 1, bool)
        present[keys] = present[0] = True
        distinct = np.flatnonzero(present)
        table = np.zeros(largest + 1, np.min_scalar_type(len(distinct)))
        table[distinct] = np.arange(len(distinct))
        kinds = table[keys]
    else:
        distinct = np.union1d(np.unique(keys), [0])
        kinds = np.searchsorted(distinct, keys).astype(np.min_scalar_type(len(distinct)))
    limits.check(len(distinct) - 1, limits.DISTINCT_TILES, "different tiles")
    return Cells(region, kinds, [key >> 4 | (key & 15) << 28 for key in distinct.tolist()])


def _decode(element: Element, encoding: str, compression: str, count: int) -> NDArray[np.uint32]:
    if isinstance(element, ListedCells):
        return _from_numbers(element.gids) if isinstance(element.gids, list) else element.gids
    if encoding == "csv":
        return _from_csv(element.text or "")
    if encoding == "base64":
        return _from_base64(element.text or "", compression, count)
    if encoding:
        raise MapError(f'the cell encoding "{encoding}" is not supported; use csv or base64')
    return _from_csv(",".join(tile.get("gid") or "0" for tile in element.iterfind("tile")))


def _from_numbers(numbers: list[Any]) -> NDArray[np.uint32]:
    if not set(map(type, numbers)) <= {int, float}:
        raise MapError(_NOT_GIDS)
    try:
        values = np.array(numbers, float)
    except OverflowError:
        raise MapError(_NOT_GIDS) from None
    if not ((values >= 0) & (values < 2**32) & (values == np.floor(values))).all():
        raise MapError(_NOT_GIDS)
    return values.astype(np.uint32)


def _from_csv(text: str) -> NDArray[np.uint32]:
    parts = [np.empty(0, np.uint32)]
    start = 0
    while start < len(text):
        end = text.find(",", start + _CSV_SLICE)
        end = len(text) if end < 0 else end
        line = text[start:end].replace("\n", " ").replace("\r", " ").strip().removesuffix(",")
        if stray := line.encode(errors="replace").translate(None, b"0123456789, \t"):
            raise MapError(f"{_NOT_GIDS}: {stray[:10].decode(errors='replace')!r}")
        if line:
            try:
                numbers = np.loadtxt([line], np.uint64, delimiter=",", ndmin=1)
            except ValueError:
                raise MapError(f"{_NOT_GIDS}, or a comma is missing or doubled") from None
            if numbers.max() >= 2**32:
                raise MapError(f"{_NOT_GIDS}: {numbers.max()}")
            parts.append(numbers.astype(np.uint32))
        start = end + 1
    return np.concatenate(parts)


def _from_zstd(data: bytes, most: int) -> bytes:
    try:
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            import zstandard as zstd
    except ImportError as error:  # a Python can be built without it
        raise MapError(f"this Python cannot read zstd ({error}); save the map with zlib") from None
    try:
        with zstd.open(io.BytesIO(data)) as stream:
            return bytes(stream.read(most))
    except (EOFError, zstd.ZstdError) as error:
        raise MapError(f"its cell data is damaged ({error})") from None


def _from_base64(text: str, compression: str, count: int) -> NDArray[np.uint32]:
    most = 4 * (count + 1)  # enough to tell that there is too much
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
        if compression in ("zlib", "gzip"):
            stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
            data = stream.decompress(data, most)
            if len(data) < most and not stream.eof:
                raise MapError(f"its {compression} cell data is cut short")
        elif compression == "zstd":
            data = _from_zstd(data, most)
        elif compression:
            raise MapError(f'the compression "{compression}" is not supported; use zlib, gzip or zstd')
    except MapError:
        raise
    except (ValueError, zlib.error) as error:
        raise MapError(f"its cell data is damaged ({error})") from None
    if len(data) % 4:
        raise MapError(f"its cell data is damaged ({len(data):,} bytes, where each cell takes four)")
    return np.frombuffer(data, "<u4")
