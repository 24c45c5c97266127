"""The `search:N` agent of every game: a race between plans, on the same guesses at the hidden cards.

A *plan* is a first option and some of the seat's own decisions that follow it without a break, such as a turn's chain
of extra plays. The policy's adviser makes every other decision. A *world* is one guess at what the seat cannot know,
and a *simulation* plays one plan in one world, up to a horizon where the adviser's `evaluate` judges it.

Every plan still in the race is played in the same worlds with the same random draws, so luck cancels between them.
The worse half drops out after each heat (sequential halving). The adviser's ratings count as a prior whose weight
fades as worlds add up. A game may stop the fading, since more worlds cure chance but not a wrong picture of the rivals.
"""
