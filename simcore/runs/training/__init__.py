"""Training networks by self-play: for `evenhand train`, and as practice on cards that a network has not met."""
