"""Makes `import trinav` take the source of each module, even where a compiled one lies beside it."""

import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader


class SourceFinder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name.startswith("trinav."):
            return FileFinder(path[0], (SourceFileLoader, SOURCE_SUFFIXES)).find_spec(name)
        return None


def install():
    assert "trinav" not in sys.modules
    sys.meta_path.insert(0, SourceFinder)
