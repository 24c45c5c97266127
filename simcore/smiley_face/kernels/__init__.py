"""All that is compiled for Smiley Face. `codes` and `layout` load no numba."""
