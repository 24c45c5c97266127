"""Smash Up's heuristic. It reads verbs, selectors and amounts, and never a card's name.

Worths are in VP, for the seat `m.me`. `m` is the heuristic's `Mind`, and `h` a frame in which it imagines an ability.
It is taught no new mechanics: `known.py` here and in `smash_up/heuristic/` say what it makes of them.
"""
