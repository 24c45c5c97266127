"""Estimates, their intervals, and what may be concluded from them. Nothing here knows of runs."""
