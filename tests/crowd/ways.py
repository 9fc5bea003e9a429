"""The options of each way of moving. A conftest reads this before --interpreted acts, so it imports no trinav."""

WAYS = {"walking": {}, "walking on a grid": {"method": "grid"}, "stepping": {"method": "steps"}}
