"""Smash Up's chapter of the report, and its terminal tables."""
