"""Questions about Smiley Face."""
