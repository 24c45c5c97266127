"""The heuristic's weights. A score is what an area's cards count. Worths are in points, as on round cards and tokens.

The defaults come from `evenhand tune` with six players, rounded. `save`, `last_suit`, `commit`, `patience`, `spend`,
`idle` and `delay` were then set apart from it, which did better on fresh deals.
"""

import tomllib
from functools import cache
from importlib.resources import files

from simcore.game import AgentData, Weight
from simcore.smiley_face.cards import MISCHIEF_NAMES

# In the order of `kernels.heuristic.codes.W`.
WEIGHTS = {
    "doubt": Weight(1.2, 0.4, "How unsure the round's scores are while any rival is in."),
    "doubt_per_card": Weight(0.72, 0.15, "The same, for the square root of the cards that those rivals hold."),
    "tie": Weight(0.54, 0.2, "The lead in score that gives an even chance of a clear win."),
    "behind": Weight(1.8, 0.5, "How much worse a score is for being below the best on the table."),
    "reach": Weight(0.76, 0.1, "What each unknown card of a rival who is in adds to each suit."),
    "reach_first": Weight(0.31, 0.08, "How much more it adds to the suit ranked first."),
    "reach_any": Weight(0.42, 0.2, "What each of the first three such cards adds to that rival's best suit."),
    "momentum": Weight(-0.078, 0.03, "By what share each such card grows the suits that the rival has shown."),
    "gift_hope": Weight(3.3, 0.8, "The gift that a seat without a supporter may yet get."),
    "horizon": Weight(0.75, 0.15, "How unsure the standings are in the last round."),
    "horizon_per_point": Weight(0.17, 0.04, "How much less sure for each point still to come."),
    "rivalry": Weight(1.0, 0.3, "How much it minds a rival's gain."),
    "token": Weight(0.82, 0.2, "How much it values a reward token."),
    "support": Weight(-0.066, 0.05, "Its liking for supporting now, while others are in."),
    "patience": Weight(1.0, 0.06, "Roughly, the chance that each rival who is in leaves a support open for a turn."),
    "wait": Weight(0.16, 0.05, "The worth of seeing another turn, for each point on the round card."),
    "show": Weight(-0.014, 0.01, "Its liking for each 1 that a card adds to its score, in its best suit."),
    "bluff": Weight(0.0, 0.0, "Its liking for each 1 that a card adds to its score, whatever its chances."),
    "spend": Weight(0.0, 0.01, "Its liking for each 1 that a card counts, while rivals are in."),
    "idle": Weight(0.06, 0.04, "Its liking for a card that counts nothing, as a way to see another turn."),
    "hold": Weight(0.034, 0.015, "The worth of keeping a card, per 1 above par and point on the next round card."),
    "dump": Weight(0.051, 0.015, "The cost of keeping a card, per 1 below par and point on the next round card."),
    "par": Weight(2.6, 0.3, "What a fresh draw would count next round."),
    "last_suit": Weight(0.3, 0.5, "How much more a card of the last suit counts for ranking first next round."),
    "commit": Weight(0.05, 0.2, "The share of a suit's other good cards that a fight is expected to use up."),
    "save": Weight(0.0, 0.0, "The worth of keeping a 4 or a 5, before the last two rounds."),
    "peek": Weight(0.028, 0.02, "The worth of seeing a hand while rivals are in."),
    "trade": Weight(0.016, 0.01, "The worth of a trade, for each of four cards held and each point on the round card."),
    "timing": Weight(0.24, 0.15, "The share of a mischief card's effect that lasts, while rivals are in."),
    "delay": Weight(0.02, 0.04, "Its wish to keep mischief other than a peek until the rivals are out."),
}
_KEEP = {
    "peek_tokens": -0.1,
    "peek_hand": -0.063,
    "boost": -0.045,
    "steal_three": 0.064,
    "steal_four": 0.12,
    "void_fives": 0.013,
    "trade_hand": -0.063,
    "swap_played": 0.14,
    "promote_suit": 0.093,
    "take_back": -0.061,
    "oust_supporter": 0.088,
    "cancel_round": -0.011,
    "swap_rewards": 0.086,
}
WEIGHTS |= {
    f"keep_{name}": Weight(
        _KEEP.get(name, 0.0), 0.025, f"The worth of keeping {name}, for each point on the next round card."
    )
    for name in MISCHIEF_NAMES
}


@cache
def tells() -> AgentData:
    """What search believes about hands: the tables `tells` and `keeping`."""
    return tomllib.loads(files("simcore.smiley_face").joinpath("heuristic/tells.toml").read_text("utf-8"))
