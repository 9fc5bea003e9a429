"""What setup.py needs to find a C compiler. It is in the source package, and is not installed."""
