"""What Smiley Face tells its network. Suits go by their ranks, and each seat is a place."""
