"""The commands that are about Smash Up alone."""
