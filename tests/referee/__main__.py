"""Plays the games with the seeds from FIRST on, and lists those that break a rule."""

import argparse
import sys
import time

from .generate import generate
from .referee import judge
from .script import report, shrink


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.referee", description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int, nargs="?", default=1)
    parser.add_argument(
        "--script", action="store_true", help="print each failing game, cut down, as a script"
    )
    parser.add_argument(
        "--plot", metavar="FILE", help="draw the trails of the first game, cut down if it fails"
    )
    options = parser.parse_args(arguments)
    passed, start = 0, time.process_time()
    for seed in range(options.first, options.first + options.count):
        foul, referee = judge(game := generate(seed))
        passed += not foul
        if foul:
            print(report(game) if options.script else f"Game {seed}. {foul}", flush=True)
        if options.plot and seed == options.first:
            from .plot import plot  # it alone needs matplotlib

            plot(judge(shrink(game))[1] if foul else referee, options.plot, foul.kind if foul else "")
    print(f"# {passed} of {options.count} games passed, in {time.process_time() - start:.1f} s of CPU.")
    return int(passed < options.count)


if __name__ == "__main__":
    sys.exit(main())
