"""Arrays that take memory only where they are written to."""

from __future__ import annotations

import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray


def unclaimed(count: int, dtype: Any) -> NDArray[Any]:
    """Zeros in small pages. NumPy would ask for huge ones, and the first touch of each takes milliseconds."""
    size = count * np.dtype(dtype).itemsize
    if size < 65536:
        return np.zeros(count, dtype)
    return np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), dtype)
