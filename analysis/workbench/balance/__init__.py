"""Searching for the fewest, smallest edits that meet a target. docs/methods.md describes the method."""
