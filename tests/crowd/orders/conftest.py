import pytest

from .games import WAYS, Game


@pytest.fixture(params=WAYS)
def way(request):
    """Makes a `Game` whose agents move in one way. Each test of an order runs under all of them."""
    return lambda *rows, **features: Game(WAYS[request.param], *rows, **features)
