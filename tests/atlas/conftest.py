import pytest

from ..crowd.orders.games import WAYS


@pytest.fixture(params=WAYS)
def way(request):
    """The options of each way of moving."""
    return WAYS[request.param]
