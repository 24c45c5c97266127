import os

# Before numba loads. Every test, and every process that a test starts, shares this one build.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
