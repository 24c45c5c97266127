"""Smiley Face: its rules, data files and heuristic."""
