"""Smash Up's share of the common wording."""
