"""The errors that a reachable area is allowed. The *limit* is the cost up to which it reaches."""

#: Lengths below this many lattice units are rounding.
TINY = 0.01
#: On plain floor, a gain of less than this share of the limit is not worth spreading.
NOISE = 1e-7
#: Past a border, nor is this share of the cost of crossing a triangle, up to that share of the limit.
SLACK, MOST_SLACK = 0.004, 0.0006
#: The share of the limit by which the outline's sides may miss the true curve: on plain floor, and past a border.
SAG, ROUGH_SAG = 0.00025, 0.002
