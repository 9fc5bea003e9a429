# Compiled, and calling only NumPy's compiled functions, so that Ctrl-C cannot stop an edit where an array grows.
