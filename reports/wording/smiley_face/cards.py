"""What players would call the mischief cards. Tables and files use the names on the left."""

MISCHIEF = {
    "peek_tokens": "peek at tokens",
    "peek_hand": "peek at a hand",
    "steal_three": "steal a 3",
    "steal_four": "steal a 4",
    "void_fives": "5s count 0",
    "trade_hand": "trade two cards",
    "swap_played": "swap played cards",
    "promote_suit": "promote a suit",
    "take_back": "take cards back",
    "oust_supporter": "oust a supporter",
    "cancel_round": "cancel the round",
    "swap_rewards": "swap the rewards",
}
