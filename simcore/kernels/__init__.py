"""Compiled code that both games share.

A `kernels` package imports from the project only other `kernels` packages: their sources name the compile cache.
"""
