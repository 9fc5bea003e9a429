"""Prints trinav's requirements, so that they can be installed without compiling trinav again.

python .ci/requirements.py lint tools        those extras
python .ci/requirements.py --build           what the build needs
python .ci/requirements.py --oldest test     that extra and all that trinav needs, at the lowest versions
"""

import argparse
import runpy
import tomllib
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("--build", action="store_true")
parser.add_argument("--oldest", action="store_true")
parser.add_argument("extras", nargs="*")
options = parser.parse_args()

root = Path(__file__).parents[1]
settings = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))
wanted = [line for extra in options.extras for line in settings["project"]["optional-dependencies"][extra]]
if options.build or options.oldest:
    wanted += settings["build-system"]["requires"]
if options.oldest:
    wanted += runpy.run_path(str(root / "building" / "dependencies.py"))["dependencies"]()
    wanted = [line.replace(">=", "==", 1) for line in wanted]
print(*wanted, sep="\n")
