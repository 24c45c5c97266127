"""Compiled code that all games share.

Each game is compiled in units: its rules (`entries.py`), each adviser (`adviser.py`) and search (`search/`). A unit may
import from the project only what its `Sources` cover, since those name its folder in the compile cache.
"""
