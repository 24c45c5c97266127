"""The game. docs/smiley-face.md gives the rules as implemented, and our rulings."""
