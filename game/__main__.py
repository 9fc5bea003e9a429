"""Runs the demo from a checkout: python -m game."""

import sys

from .main import main

sys.exit(main())
