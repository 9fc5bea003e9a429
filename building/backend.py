"""setuptools' build backend, which also asks for the Zig compiler where no other works."""

import os
from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403

from . import system, zig


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    """What the installer must fetch before it builds a wheel."""
    return [*build_meta.get_requires_for_build_wheel(config_settings), *_compiler_to_fetch()]


def get_requires_for_build_editable(config_settings: Any = None) -> list[str]:
    """What the installer must fetch before it builds in place."""
    return [*build_meta.get_requires_for_build_editable(config_settings), *_compiler_to_fetch()]


def _compiler_to_fetch() -> list[str]:
    # A requirement that has no wheel would end the install, where trinav could have run interpreted.
    can_help = os.environ.get("TRINAV_BUILD") != "pure" and system.has_headers() and zig.own_target()
    return [zig.REQUIREMENT] if can_help and system.compiler_fault() else []
