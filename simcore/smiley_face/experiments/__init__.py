"""The experiments that analysis orders, which fork a game and play on with the same cards to come."""
