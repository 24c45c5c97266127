"""What a seat knows: reshuffling the rest, observations, and what each option means."""
