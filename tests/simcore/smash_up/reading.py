"""A state of the core set in plain Python, with power and breakpoints worked out afresh from the rules."""

from dataclasses import dataclass

from simcore.smash_up.kernels import codes
from simcore.smash_up.kernels.codes import NO_FACTION, NO_SLOT
from simcore.smash_up.mechanics.effects import Effect
from tests.simcore.smash_up.printed import BASES, POWER


def members(bits):
    bits = int(bits)
    return [index for index in range(bits.bit_length()) if bits >> index & 1]


@dataclass(eq=False)
class Card:
    """A minion or an attached action."""

    slot: int
    name: str
    player: int
    at: str
    host: int
    named: str | None
    power: int = 0

    def __str__(self):
        return f"seat {self.player}'s {self.name} at {self.at}"


class Reading:
    def __init__(self, engine, state):
        self.engine, self.state = engine, state
        self.seats, self.current = range(state["players"]), int(state["current"])
        printed = state["slot_printed"].tolist()
        self.bases = [engine.names[printed[slot]] for slot in state["base_slot"][: state["n_bases"]]]
        self.cards = [
            Card(
                slot,
                engine.names[printed[slot]],
                int(state["controller"][slot]),
                self.bases[state["base_of"][slot]],
                int(state["host"][slot]),
                None if state["named"][slot] == NO_FACTION else engine.factions[state["named"][slot]],
            )
            for slot in members(state["minions"] | state["actions"])
        ]
        self.minions = [card for card in self.cards if card.name in POWER]
        self.actions = [card for card in self.cards if card.name not in POWER]
        self.lasting = list(state["lasting"][: state["n_lasting"]])
        for minion in self.minions:
            minion.power = max(0, POWER[minion.name] + self._own_bonus(minion) + self._given_bonus(minion))

    def names(self, owner, cards):
        return [self.engine.names[self.state["printed"][owner, index]] for index in members(cards)]

    def pile(self, pile, owner):
        return self.names(owner, self.state[pile][owner])

    def count(self, name=None, *, player=None, at=None):
        """How many cards of a name are in play, or with no name how many minions."""
        cards = [card for card in self.cards if card.name == name] if name else self.minions
        return sum(player in (None, card.player) and at in (None, card.at) for card in cards)

    def lasts(self, effect, slot):
        return sum(
            int(one["amount"]) for one in self.lasting if one["effect"] == effect and int(one["slots"]) >> slot & 1
        )

    def _own_bonus(self, minion):
        if minion.name == "Armor Stego":
            return 2 * (minion.player != self.current)
        if minion.name == "War Raptor":
            return self.count("War Raptor", at=minion.at)
        return self.count(player=minion.player) - 1 if minion.name == "Microbot Alpha" else 0

    def _given_bonus(self, minion):
        attached = [action.name for action in self.actions if action.host == minion.slot]
        bonus = self.lasts(Effect.POWER, minion.slot) + 2 * attached.count("Upgrade") - 4 * attached.count("Poison")
        if minion.name.startswith("Microbot") or self.count("Microbot Alpha", player=minion.player):
            bonus += self.count("Microbot Fixer", player=minion.player)
        if minion.at == "The Central Brain" and not self.count("Jammed Signal", at=minion.at):
            here = [card for card in self.actions if (card.player, card.at) == (minion.player, minion.at)]
            bonus += not any(self.lasts(Effect.MAY_IGNORE_BASE, card.slot) for card in here)
        return bonus

    def total(self, base, seat=None):
        return sum(card.power for card in self.minions if card.at == base and seat in (None, card.player))

    def breakpoint(self, base):
        return BASES[base][1] + self.lasts(Effect.BREAKPOINT, int(self.state["base_slot"][self.bases.index(base)]))

    def ready(self):
        above = self.engine.rules["settings"]["score_above_breakpoint"]
        return [base for base in self.bases if self.total(base) >= max(self.breakpoint(base), 0) + above]

    def hosted(self):
        """Each action on a minion, with that minion."""
        by_slot = {minion.slot: minion for minion in self.minions}
        return [(action, by_slot[action.host]) for action in self.actions if action.host != NO_SLOT]

    def base_deck(self):
        return self.pile("in_deck", codes.BASES)
