"""These tests build and install the project as users do. They need the package index, and take minutes."""

import shutil
import sys

import pytest

from ..processes import ROOT
from .tools import Environment, run


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A git repository of the project's files as they are now, with nothing built."""
    folder = tmp_path_factory.mktemp("checkout")
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listing.stdout.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Test", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def sdist(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdist")
    run(sys.executable, "-m", "build", "--sdist", "--outdir", folder, checkout, cwd=folder)
    return next(folder.glob("*.tar.gz"))


@pytest.fixture(scope="session")
def wheel(sdist, tmp_path_factory):
    """Compiled from the source package."""
    folder = tmp_path_factory.mktemp("wheel")
    command = ("pip", "wheel", "--no-deps", "--no-cache-dir", sdist)
    run(sys.executable, "-m", *command, cwd=folder, TRINAV_BUILD="required")
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def installed(wheel, tmp_path_factory):
    """An environment that has the wheel, and what the wheel asks for."""
    environment = Environment(tmp_path_factory.mktemp("installed"))
    environment.install(f"{wheel}[pygame-ce]")
    return environment
