"""Questions about Smash Up."""

GAME = "smash-up"
