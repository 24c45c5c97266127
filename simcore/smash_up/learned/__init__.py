"""How Smash Up's network knows a card: by what its compiled rows do."""
