import pytest

from ..crowd.ways import WAYS


@pytest.fixture(params=WAYS)
def way(request):
    """The options of each way of moving."""
    return WAYS[request.param]
