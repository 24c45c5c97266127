"""The network of the `learned` agent, for any game. It plays in 16-bit integers.

A game describes a decision in *parts*: the seat's *view*, each *place* (a base, or a seat at the table) and each
*option*. A part is a short list of *inputs*, and each of those is a row of weights with an amount. A dense layer is the
same thing, with a row for each unit before it, so the rows of units that are 0 cost nothing.

    place.inner  = activated(its inputs)
    view.inner   = activated(its inputs + POOL · the sum of every place.inner)
    view.outer   = activated(JUDGE · view.inner)                     which gives the seat's chance to win
    option.inner = activated(its inputs + SHARE · view.inner + AT · place.inner + FROM · another place.inner)
    option.outer = activated(REFINE · option.inner)                  which, with option.inner, gives its rating
"""
