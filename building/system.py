"""Whether this machine can compile a Python module with what it already has."""

import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension


def has_headers() -> bool:
    """Whether Python came with the C headers that any compiler needs."""
    return Path(sysconfig.get_path("include"), "Python.h").is_file()


def write_probe(folder: Path) -> Path:
    """The source of a module that does nothing, with which to try a compiler."""
    source = folder / "probe.c"
    source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return PyDict_New(); }\n")
    return source


def compiler_fault() -> str | None:
    """Why the compiler that setuptools finds cannot compile and link a module, or None if it can."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        probe = Extension("probe", [str(write_probe(Path(folder)))])
        command = Distribution({"ext_modules": [probe]}).get_command_obj("build_ext")
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        except Exception as error:  # each platform fails in its own way
            return str(error) or repr(error)
    return None
