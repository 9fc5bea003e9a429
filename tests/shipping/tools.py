"""Commands and virtual environments that know nothing of the checkout."""

import os
import subprocess
import sys
import venv

#: Prints whether trinav is compiled, and the length of the way round a wall.
WALK = """
import trinav
level = trinav.Level.from_polygons([(0, 0), (9, 0), (9, 9), (0, 9)], [[(4, 0), (5, 0), (5, 5), (4, 5)]])
trinav.Grid(level)
print(trinav.COMPILED, round(trinav.NavMesh(level).find_path((1, 1), (8, 1)).length, 3))
"""


def run(*command, cwd, succeeds=True, **variables):
    hidden = ("PYTHONPATH", "TRINAV_BUILD")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    result = subprocess.run(
        command, cwd=cwd, env=environment | variables, capture_output=True, text=True, timeout=1500
    )
    assert (result.returncode == 0) == succeeds, result.stdout + result.stderr
    return result


class Environment:
    """A new virtual environment."""

    def __init__(self, folder):
        self.folder = folder
        self.scripts = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
        venv.create(folder / "venv")

    def install(self, *arguments, **options):
        pip = (sys.executable, "-m", "pip", "--python", self.folder / "venv")
        return run(*pip, "install", "--no-compile", *arguments, cwd=self.folder, **options)

    def run(self, program, *arguments):
        return run(self.scripts / program, *arguments, cwd=self.folder)
