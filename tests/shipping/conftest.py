"""These tests build and install the project as users do. They need the package index, and take minutes."""

import shutil
import sys
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path

import pytest

from ..processes import ROOT
from .tools import Environment, no_compiler, run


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
def installed(checkout, tmp_path_factory):
    """An install from a git URL, on a machine with no compiler. It has this environment's pygame and triangle."""
    folder = tmp_path_factory.mktemp("with space ")
    environment = Environment(folder)
    pygame = packages_distributions()["pygame"][0]
    url = checkout.as_uri().replace("file://", "git+file://localhost")  # old pips want a host
    environment.log = environment.install(
        f"trinav[{pygame},test] @ {url}", TMPDIR=str(folder), **no_compiler(folder)
    )
    if find_spec("triangle"):  # even where it has no wheel
        source = Path(find_spec("triangle").origin).parent
        shutil.copytree(source, environment.packages() / "triangle", dirs_exist_ok=True)
    return environment
