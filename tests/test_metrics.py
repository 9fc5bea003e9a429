import doctest
import math

import numpy as np
import pytest

from trinav import metrics


def test_the_three_distances():
    assert metrics.manhattan((1, 2), (4, 4)) == 5
    assert metrics.octile((1, 2), (4, 4)) == pytest.approx(1 + 2 * math.sqrt(2))
    assert metrics.octile((4, 4), (1, 2), straight=10) == pytest.approx(10 + 20 * math.sqrt(2))
    assert metrics.euclidean((1, 1), (5, 4), straight=2) == 10
    assert metrics.manhattan((0.5, 0), (-1, 0.25), 2) == 3.5


def test_integer_costs_give_integers():
    results = [
        metrics.manhattan(np.array([1, 2], np.uint8), [4, 4], 10),
        metrics.octile((1, 2), (4, 4), 10, 14),
    ]
    assert results == [50, 38]
    assert all(type(result) is int for result in results)


@pytest.mark.parametrize("metric", [metrics.manhattan, metrics.octile, metrics.euclidean])
def test_bad_arguments_are_named(metric):
    with pytest.raises(ValueError, match="b must be finite"):
        metric((0, 0), (math.nan, 0))
    with pytest.raises(TypeError, match="a must be a pair"):
        metric(3, (0, 0))
    with pytest.raises(ValueError, match="straight must be at least 0"):
        metric((0, 0), (1, 1), -1)


def test_the_docstrings_examples():
    assert tuple(doctest.testmod(metrics)) == (0, 3)
