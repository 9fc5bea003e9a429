"""Builds every module for another platform, and checks what each exports and imports. .ci/cross calls it."""

import argparse
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import lief

import setup
from building import zig

PLATFORMS = {
    "win-64": "win-amd64",
    "win-arm64": "win-arm64",
    "osx-64": "macos-x86_64",
    "osx-arm64": "macos-arm64",
}
#: What every Windows 10 has.
WINDOWS_LIBRARIES = re.compile(r"kernel32\.dll|ntdll\.dll|api-ms-win-crt-.*")
#: A slip that only a 32-bit `long` or another C library shows.
ERRORS = ["shift-count-overflow", "integer-overflow", "constant-conversion", "incompatible-pointer-types"]


def check_windows(module: Path, python_dll: Path) -> set[str]:
    """Gives the names that it imports."""
    binary, host = lief.parse(module), lief.parse(python_dll)
    exported = [entry.name for entry in binary.get_export().entries]
    assert exported == [f"PyInit_{module.stem}"], f"{module} exports {exported}"
    imports = {library.name.lower(): {entry.name for entry in library.entries} for library in binary.imports}
    missing = imports.pop(python_dll.name) - {entry.name for entry in host.get_export().entries}
    assert not missing, f"{module} needs {missing}, which {python_dll.name} lacks"
    assert all(map(WINDOWS_LIBRARIES.fullmatch, imports)), f"{module} needs {list(imports)}"
    return set().union(*imports.values())


def check_macos(module: Path, python: Path) -> set[str]:
    """Gives the names that it imports."""
    binary, host = lief.parse(module), lief.parse(python)
    exported = {symbol.name for symbol in binary.exported_symbols}
    assert f"_PyInit_{module.stem}" in exported, f"{module} exports {exported}"
    # The linker leaves these to be found when the module loads, so it has not checked them.
    unbound = {binding.symbol.name for binding in binary.bindings if binding.library_ordinal <= 0}
    missing = unbound - {symbol.name for symbol in host.exported_symbols}
    assert unbound, f"{module} takes nothing from Python"
    assert not missing, f"{module} needs {missing}, which {python.name} lacks"
    needed = [library.name for library in binary.libraries if library.command.name != "ID_DYLIB"]
    assert needed == ["/usr/lib/libSystem.B.dylib"], f"{module} needs {needed}"
    is_intel = binary.header.cpu_type.name == "X86_64"
    assert is_intel or binary.has_code_signature, f"{module} is not signed, so Apple silicon refuses it"
    return {symbol.name.removeprefix("_") for symbol in binary.imported_symbols}


def main() -> None:
    """Builds for the platform and Python on the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platform", choices=PLATFORMS)
    parser.add_argument("python", type=Path, help="the folder of that platform's CPython")
    options = parser.parse_args()
    lief.logging.disable()  # it prints a line for each module that Zig linked for macOS
    headers = next(options.python.glob("include/**/Python.h")).parent
    if options.platform.startswith("win"):
        check, python = check_windows, next(options.python.glob("python3??.dll"))
    else:
        check, python = check_macos, options.python / "bin" / headers.name
    modules = setup.extensions()
    setup.translate(modules)

    with TemporaryDirectory(prefix="with space ") as scratch, ThreadPoolExecutor(setup.JOBS) as pool:
        target = zig.TARGETS[PLATFORMS[options.platform]]
        compiler = zig.Zig(
            target, [str(headers)], options.python / "libs" / f"{python.stem}.lib", Path(scratch)
        )
        files = [
            Path("build", options.platform, *module.name.split(".")).with_suffix(".so") for module in modules
        ]
        flags = [*setup.GCC_FLAGS, *(f"-Werror={name}" for name in ERRORS)]
        list(pool.map(lambda module, file: compiler.build(module.sources, file, flags), modules, files))

    for module, file in zip(modules, files, strict=True):
        source = Path(*module.name.split(".")).with_suffix(".py")
        imported = check(file, python)
        if source.exists() and "cimport math" in source.with_suffix(".pxd").read_text("utf-8"):
            called = set(re.findall(r"\bmath\.(\w+)\(", source.read_text("utf-8")))
            own = called.intersection(zig.INEXACT) - imported
            assert not own, f"{file} does not take {own} from the system, as Python does"
    print(f"{len(files)} modules built and checked for {target}, against {python.name}")


if __name__ == "__main__":
    main()
