"""The JSON of the commands that are about Smash Up alone."""
