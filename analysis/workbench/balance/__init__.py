"""Searching for the fewest, smallest edits that meet a target. docs/workbench.md describes the method."""
