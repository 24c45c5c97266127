"""Training a network by self-play, for any game: an actor and a critic that share their first layers.

Games are played by the integer network itself, so what is trained is exactly what plays. Gradients are floats.
"""
