import math

import numpy as np
import pytest

from trinav._core.arguments import as_number, as_point, as_points


@pytest.mark.parametrize("point", [(1, 2), [1.0, 2], np.array([1, 2]), np.float32([1, 2]), (1.0, 2.0)])
def test_any_pair_of_numbers_becomes_a_tuple_of_floats(point):
    result = as_point(point, "start")
    assert result == (1, 2)
    assert [type(result), *map(type, result)] == [tuple, float, float]


@pytest.mark.parametrize(
    "point", [None, 3, "12", ("1", "2"), (1,), (1, 2, 3), (None, 1), (1j, 0), {100, 8}, {1: 2, 3: 4}, b"12"]
)
def test_other_things_are_type_errors(point):
    with pytest.raises(TypeError, match="start must be a pair of numbers") as caught:
        as_point(point, "start")
    assert "use its" not in str(caught.value)


def test_a_set_may_hold_points_but_not_coordinates():
    assert as_points({(1, 2)}, "goals") == [(1, 2)]
    with pytest.raises(TypeError, match="goals must be a pair of numbers"):
        as_points({100, 8}, "goals")


@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf, 1e300, 10**400])
def test_non_finite_and_huge_numbers_are_value_errors(value):
    with pytest.raises(ValueError, match="goal must be finite"):
        as_point((0, value), "goal")
    with pytest.raises(ValueError, match="radius must be finite"):
        as_number(value, "radius")


def test_a_number_is_held_to_its_lower_limit():
    assert as_number(0, "radius", 0) == 0
    with pytest.raises(ValueError, match="cell_size must be above 0"):
        as_number(0, "cell_size", 0, False)
