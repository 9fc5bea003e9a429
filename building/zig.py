"""Compiles and links a Python module with the C compiler in the `ziglang` package."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp

#: Zig's command line changes between minor versions.
REQUIREMENT = "ziglang~=0.17.1"
#: It has wheels from macOS 13, whose kernel is this. An old Python is told that any new macOS is 10.16.
_OLDEST_DARWIN = 22

#: Zig's name for each platform. A version in it is the oldest system on which the modules load.
TARGETS = {
    "x86_64-linux-gnu": "x86_64-linux-gnu.2.17",
    "aarch64-linux-gnu": "aarch64-linux-gnu.2.17",
    "win-amd64": "x86_64-windows-gnu",
    "win-arm64": "aarch64-windows-gnu",
    "macos-x86_64": "x86_64-macos.11.0",
    "macos-arm64": "aarch64-macos.11.0",
}

#: Libraries round these differently, so the modules must call the ones that Python's `math` calls.
INEXACT = (
    "acos",
    "asin",
    "atan",
    "atan2",
    "cos",
    "exp",
    "hypot",
    "log",
    "log10",
    "log2",
    "pow",
    "sin",
    "tan",
)


class ZigError(Exception):
    """Zig failed. The message is what it printed."""


def own_target() -> str | None:
    """The target for this Python, whose processor may be emulated. None where Zig cannot be used."""
    if sys.platform == "darwin":
        if int(platform.release().partition(".")[0]) < _OLDEST_DARWIN:
            return None
        # Not Python's platform, which may be "universal2".
        return TARGETS.get(f"macos-{platform.machine()}")
    # Unlike Python's platform, MULTIARCH tells musl from glibc, and a 32-bit system on a 64-bit kernel.
    return TARGETS.get(sysconfig.get_config_var("MULTIARCH") or sysconfig.get_platform())


class Zig:
    """A compiler for one target and one Python. All that it leaves behind is in `scratch`."""

    def __init__(self, target: str, headers: Sequence[str], import_library: Path, scratch: Path) -> None:
        """`import_library` is Python's, such as `python313.lib`. Only Windows has one."""
        self._scratch = scratch
        # A frozen game goes to other machines, so it may use nothing that only this processor has.
        self._options = ["-target", target, "-mcpu=baseline", "-shared", "-s", "-DNDEBUG"]
        self._options += [f"-I{folder}" for folder in headers]
        # Or a sine and a cosine become one call of sincos, which Python does not use.
        self._options += ["-fno-builtin-sin", "-fno-builtin-cos"]
        if "windows" in target:
            # Some versions of pyconfig.h define MS_WIN64 for Microsoft's compiler only.
            self._options += ["-DMS_WIN64=", str(import_library), str(self._windows_math(target))]
            if import_library.stem.endswith("t"):
                self._options += ["-DPy_GIL_DISABLED=1"]
        elif "macos" in target:
            self._options += ["-undefined", "dynamic_lookup"]
        else:
            # Debian's pyconfig.h includes the real one from here.
            self._options += ["-idirafter", "/usr/include"]

    def build(self, sources: Sequence[str], module: Path, flags: Sequence[str]) -> None:
        """Writes the compiled module. Several threads may call this at once."""
        # On Windows the linker writes more files beside its output, which must not get into a wheel.
        output = Path(mkdtemp(dir=self._scratch), module.name)
        self._run("cc", *flags, *sources, *self._options, "-o", str(output))
        module.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(output, module)

    def _windows_math(self, target: str) -> Path:
        """An import library for Windows' own math functions. Without it, Zig links in its own."""
        names = self._scratch / "math.def"
        names.write_text("\n".join(["LIBRARY api-ms-win-crt-math-l1-1-0.dll", "EXPORTS", *INEXACT, ""]))
        library = names.with_suffix(".lib")
        machine = "arm64" if target.startswith("aarch64") else "i386:x86-64"
        self._run("dlltool", "-m", machine, "-d", str(names), "-l", str(library))
        return library

    def _run(self, *arguments: str) -> None:
        caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(self._scratch / "cache"))
        result = subprocess.run(
            [sys.executable, "-m", "ziglang", *arguments],
            env=os.environ | caches,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if result.returncode:
            raise ZigError(f"Zig ended with status {result.returncode}: {result.stderr.strip()}")
