"""Rules, agents, and running batches of games into tables."""
