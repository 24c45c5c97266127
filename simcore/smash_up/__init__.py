"""Smash Up: cards as data, and the interpreter that plays them."""
