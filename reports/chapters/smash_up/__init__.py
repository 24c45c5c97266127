"""Smash Up's chapter of a report, and the review of a faction."""
