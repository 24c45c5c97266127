"""What the hand-written agent is given before a game: its weights and tells."""
