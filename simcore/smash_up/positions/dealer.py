"""What positions need of an engine."""

from typing import Any, Protocol

from numpy.typing import ArrayLike, NDArray

from simcore.smash_up.cards.tables import Tables


class Dealer(Protocol):
    context: Any
    tables: Tables
    factions: list[str]
    printed_names: list[str]

    def deal(self, seatings: NDArray[Any]) -> NDArray[Any]: ...

    def observe(self, states: NDArray[Any], seats: ArrayLike) -> NDArray[Any]: ...


def steps_of(engine: Dealer, printed: int) -> Any:
    """The steps of all a card's abilities."""
    cards, steps = engine.context["cards"], engine.context["steps"]
    abilities = engine.context["abilities"][cards["first_ability"][printed] : cards["last_ability"][printed]]
    if not len(abilities):
        return steps[:0]
    return steps[abilities["first_step"].min() : abilities["last_step"].max()]
