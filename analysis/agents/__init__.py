"""Questions about agents: tournaments, tuning and advice on a position."""
