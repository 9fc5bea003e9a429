"""Moments: numbers that say which of two things happened first. Unlike times, their order is the same in each run."""

import itertools

#: Later than any moment.
NEVER = 2**62

#: Gives a moment that is later than all those before.
now = itertools.count(1).__next__
