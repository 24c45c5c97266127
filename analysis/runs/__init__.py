"""Reading a run of any game: scanning it, its first figures, and games that illustrate them."""
