"""Figures and sentences that read the same on a page, in the terminal and in a file."""
