"""Runs the `trinav` command as `python -m trinav`."""

import sys

from .cli import main

sys.exit(main())
