"""Reads the code out of the manual's pages, for the tests and the pictures."""

import re
from pathlib import Path
from types import CodeType


def blocks(page: Path, language: str = "python") -> list[CodeType]:
    """A page's code blocks. Each keeps its line numbers, for the traceback."""
    text = page.read_text(encoding="utf-8")
    return [
        compile("\n" * text.count("\n", 0, found.start(1)) + found[1], str(page), "exec")
        for found in re.finditer(rf"^```{language}\n(.*?)^```", text, re.S | re.M)
    ]
