"""Speed measurements. Run each from the top of a checkout: `python -m benchmarks.NAME --help`."""
