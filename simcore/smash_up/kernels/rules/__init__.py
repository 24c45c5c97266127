"""The game. docs/smash-up.md gives the rules as implemented, and our rulings."""
