"""The `trinav` command: `check`, `path` and `render`, each in its own module."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from collections.abc import Sequence

from ..geometry.picture import printable
from .arguments import parse
from .common import print_problem

#: The exit codes. FOUND_PROBLEM is for an answer of no: no path, or an object out of reach.
OK, FOUND_PROBLEM, FAILED, INTERRUPTED = 0, 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command, and gives its exit code."""
    options = parse(sys.argv[1:] if arguments is None else arguments)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        with contextlib.redirect_stdout(sys.stderr):  # whatever a dependency prints is not the answer
            answer = options.run(options)
    except (ValueError, OSError) as error:
        print_problem(str(error))
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    _write(
        json.dumps(answer.data, allow_nan=False) if options.json else "\n".join(map(printable, answer.lines))
    )
    return OK if answer.is_ok else FOUND_PROBLEM


def _write(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:  # as after `| head`. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
