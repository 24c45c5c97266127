"""The compiled side of Smash Up. `codes` and `layout` load no numba."""
