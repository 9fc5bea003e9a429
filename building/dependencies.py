"""What trinav needs at run time.

It is not in pyproject.toml, because a marker there cannot tell a free-threaded Python, or one on musl, from any other.
"""

import sysconfig

REQUIRED = [
    "numpy>=1.26",
    # Before 2.0, NumPy's default integer has 32 bits on Windows.
    "numpy>=2.0; sys_platform == 'win32'",
    "pythoncdt>=2.0",
    "pytmx>=3.32,<4",
    # 2.1.0 corrupts memory in from_ragged_array. mesh/areas calls `shapely.lib`, which any later release may change.
    "shapely>=2.1.1,<2.3",
    # From 3.14, the standard library reads zstd.
    "zstandard>=0.22; python_version < '3.14'",
]

#: Only where it has wheels: its source package does not build.
TRIANGLE = (
    "triangle>=20250106; python_version < '3.14' and platform_python_implementation == 'CPython' and ("
    "(sys_platform == 'linux' and platform_machine == 'x86_64')"
    " or (sys_platform == 'win32' and platform_machine == 'AMD64')"
    " or (sys_platform == 'darwin' and platform_machine == 'arm64'))"
)


def dependencies(is_pure: bool = False) -> list[str]:
    """Those of a wheel for this Python. A pure wheel is for every Python, so it cannot count on `triangle`."""
    is_free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")
    is_musl = "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "")
    return REQUIRED if is_pure or is_free_threaded or is_musl else [*REQUIRED, TRIANGLE]
