"""Commands and virtual environments that know nothing of the checkout."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

#: Prints whether trinav is compiled, and the length of the way round a wall.
WALK = """
import trinav
level = trinav.Level.from_polygons([(0, 0), (9, 0), (9, 9), (0, 9)], [[(4, 0), (5, 0), (5, 5), (4, 5)]])
trinav.Grid(level)
print(trinav.COMPILED, round(trinav.NavMesh(level).find_path((1, 1), (8, 1)).length, 3))
"""


def run(*command, cwd, succeeds=True, **variables):
    """A variable that is None is unset."""
    wanted = os.environ | {"PYTHONPATH": None, "TRINAV_BUILD": None} | variables
    environment = {name: value for name, value in wanted.items() if value is not None}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=1500)
    assert (result.returncode == 0) == succeeds, result.stdout + result.stderr
    return result


def no_compiler(folder):
    """The variables of a machine that has git and no other program."""
    git = Path(shutil.which("git"))
    if sys.platform == "win32":  # the switch has setuptools look for Microsoft's compiler on the path only
        return {"PATH": str(git.parent), "DISTUTILS_USE_SDK": "1"}
    (folder / "programs").mkdir()
    (folder / "programs" / "git").symlink_to(git)
    return {"PATH": str(folder / "programs"), "CC": None}


class Environment:
    """A new virtual environment."""

    def __init__(self, folder):
        self.folder = folder
        self.scripts = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
        venv.create(folder / "venv")

    def install(self, *arguments, **options):
        """Gives what pip printed."""
        pip = (sys.executable, "-m", "pip", "--python", self.folder / "venv")
        result = run(*pip, "install", "-v", "--no-compile", *arguments, cwd=self.folder, **options)
        return result.stdout + result.stderr

    def run(self, program, *arguments):
        return run(self.scripts / program, *arguments, cwd=self.folder)

    def packages(self):
        """The folder that pip installs into."""
        return Path(
            self.run("python", "-c", "import sysconfig; print(sysconfig.get_path('platlib'))").stdout.strip()
        )
