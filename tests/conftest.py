import os

# Before numba loads. Every test, and every process that a test starts, shares this one build.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin, and starve tests that run side by side.
