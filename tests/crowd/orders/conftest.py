import pytest

from ..ways import WAYS


@pytest.fixture(params=WAYS)
def way(request):
    """Makes a `Game` whose agents move in one way. Each test of an order runs under all of them."""
    from .games import Game  # not before --interpreted has taken effect

    return lambda *rows, **features: Game(WAYS[request.param], *rows, **features)
