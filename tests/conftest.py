import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from . import interpreted

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--interpreted", action="store_true", help="run the hot modules from their source")


def pytest_configure(config):
    config.addinivalue_line("markers", "heavy: takes too long where the hot modules run interpreted")
    config.addinivalue_line("filterwarnings", "ignore:trinav is running interpreted")
    if config.getoption("--interpreted"):
        interpreted.install()


def pytest_runtest_setup(item):
    import trinav

    if item.get_closest_marker("heavy") and not trinav.COMPILED:
        pytest.skip("too slow interpreted")


@pytest.fixture(scope="session")
def testdata():
    """The folder of outside maps, which holds `tiled` and `movingai`."""
    folder = os.environ.get("TRINAV_TESTDATA")
    if not folder:
        pytest.skip("TRINAV_TESTDATA is not set")
    return Path(folder)
