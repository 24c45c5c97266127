"""What a seat knows: reshuffling the rest, and observations."""
