"""Smiley Face's share of the common wording."""
