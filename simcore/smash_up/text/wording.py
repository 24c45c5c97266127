"""What the engine understands by a card or base, in English. Loads neither numba nor pydantic."""

from typing import Any

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data, nested_tables
from simcore.smash_up.cards.vocabulary import ABILITIES, ONGOING, STEPS, Kind
from simcore.smash_up.mechanics.effects import EFFECTS
from simcore.smash_up.mechanics.triggers import TRIGGERS, When
from simcore.smash_up.mechanics.verbs import VERBS, Do, Picks
from simcore.smash_up.mechanics.words import ZONES
from simcore.smash_up.text import phrases
from simcore.smash_up.text.nouns import bases, joined, players
from simcore.smash_up.text.phrases import cards, conditions, fill
from simcore.smash_up.text.recall import Found, Known, at_start


def _clause(text: str) -> str:
    """With a capital, and without the gaps that empty phrases have left."""
    text = " ".join(text.split()).replace(" ,", ",")
    return text[0].upper() + text[1:]


def _sentence(text: str) -> str:
    text = _clause(text)
    return text if text.endswith("]") else f"{text}."


def _headed(full: Data, kind: Kind, known: Known) -> str:
    """The English of a table's word, and then of the keys that it leaves to speak for themselves."""
    template = phrases.template_of(kind.rows[full[kind.head]].english, full)
    notes = phrases.notes(full, kind.keys, known, told=phrases.slots_of(template))
    return joined(fill(template, full, kind.keys, known), *notes, by=", ")


def _culprit(step: Data, known: Known) -> str:
    """What the player behind a step counts as, if any ability or protection can tell who that is."""
    verb = VERBS[step["do"]]
    if verb.harm is None:
        is_seen = verb.raises != When.NEVER
    else:
        is_seen = "cards" not in step or known.may_be_in_play(step["cards"])
    return verb.culprit if is_seen else ""


def _implied(step: Data, known: Known) -> str:
    """What a step does besides, because of where its cards are or when it happens."""
    verb = VERBS[step["do"]]
    if verb == Do.EXTRA:
        return "(at once)" if known.is_at_once and not step.get("now") else ""
    if verb.picks != Picks.CARDS:
        return ""
    selector = step["cards"]
    if "is" not in selector and "deck" in ZONES[selector["zone"]].piles:
        return "(search that deck, then shuffle it)"
    return (
        "(a card in play is returned to its owner's hand first)"
        if verb.plays and known.may_be_in_play(selector)
        else ""
    )


def _deed(step: Data, known: Known) -> str:
    """What each player who does a step does."""
    if "options" in step:
        step = step | {"options": [f"[{_steps(option, known)}]" for option in step["options"]]}
    if "steps" in step:
        step = step | {"steps": f"[{_steps(step['steps'], known.within(step['steps']))}]"}
    text = joined(_headed(step, STEPS, known), _implied(step, known))
    if step["may"] or VERBS[step["do"]].optional:
        text = f"you may {text}"
    return f"if {conditions(step['who_if'], known)}, {text}" if "who_if" in step else text


def _step(step: Data, known: Known) -> str:
    if step["who"] == "you":
        text = _deed(step, known)
    else:
        culprit = _culprit(step, known)
        blame = f", but you count as {culprit}" if culprit else ""
        text = f"{players(step['who'], known)} does this{blame}: [{_sentence(_deed(step, known.for_others()))}]"
    if "if" in step:
        text = f"if {conditions(step['if'], known)}, {text}"
    return joined(_sentence(text), step["cost"] and known.unpaid)


def _steps(steps: list[Data], known: Known) -> str:
    sentences = []
    for given in steps:
        sentences.append(_step(defaults.step(given), known))
        known = known.after(given)
    return " ".join(sentences)


def steps_text(steps: list[Data]) -> str:
    """Some steps, taken out of their ability."""
    return _steps(steps, Known(revealed=Found(is_in_pile=True)))


def _users(full: Data, known: Known) -> str:
    """Who gets an ability, and whether they must use it."""
    by_choice = TRIGGERS[full["when"]].by_choice
    if full["who"] == "you":
        return "if you wish" if full["may"] and not by_choice else ""
    destroys = any(table.get("do") == "destroy" for table in nested_tables(full["steps"]))
    does = "may do" if full["may"] or by_choice else "does"
    return joined(f"{players(full['who'], known)} {does} this", destroys and "and counts as the destroyer")


def _source(full: Data, entry: Data, known: Known) -> str:
    """The pile from which an ability works."""
    if full["from"] == "play":
        return ""
    return joined(entry.get("type") == "action" and "by playing this", "from", players("you", known, full["from"]))


def ability_text(given: Data, entry: Data) -> str:
    full = defaults.ability(given, entry)
    known = at_start(full)
    limit = fill("{limit}", full, ABILITIES.keys, known)
    opening = joined(
        _headed(full, ABILITIES, known if "breakpoint" in entry else known._replace(here="this card's base")),
        _source(full, entry, known),
        limit or (TRIGGERS[full["when"]].by_choice and "as often as you like"),
        "if" in full and f"if {conditions(full['if'], known)}",
        _users(full, known),
        by=", ",
    )
    return f"{_clause(opening)}: {_steps(full['steps'], known)}"


def ongoing_text(given: Data) -> str:
    full = defaults.modifier(given)
    text = _headed(full, ONGOING, Known())
    if "if" in given:
        condition = f"while {conditions(given['if'], Known())}"
        names_players = EFFECTS[full["effect"]].about_plays and full["who"] != "you"  # It may say "that player".
        text = f"{text}, {condition}" if names_players else f"{condition}, {text}"
    return f"{'Special' if defaults.revives(given) else 'Ongoing'}: {_sentence(text)}"


def heading(entry: Data) -> str:
    """Such as "Scout (minion, power 3, 3 copies)"."""
    if "breakpoint" in entry:
        facts: list[Any] = ["base", f"breakpoint {entry['breakpoint']}", f"VP {'-'.join(map(str, entry['vp']))}"]
    else:
        facts = [
            entry["type"],
            "power" in entry and f"power {entry['power']}",
            "1 copy" if entry["copies"] == 1 else f"{entry['copies']} copies",
            *(f"tag {tag}" for tag in entry.get("tags", ())),
        ]
    changes = [entry.get("blanks") and f"{entry['blanks']} blank", entry.get("banned") and "banned"]
    return f"{entry['name']} ({joined(*facts, *changes, by=', ')})"


def _host(target: Data | str) -> str:
    if defaults.attaches_to_base(target):
        return bases(None if target == "base" else target, Known())
    return cards(defaults.selector(None if target == "minion" else target), Known())


def entry_lines(entry: Data) -> list[str]:
    """A line for the attaching of a card, and for each ability and ongoing effect of a card or base."""
    lines = [f"Play on {_host(entry['attach'])}."] if "attach" in entry else []
    if "play_if" in entry:
        lines.append(f"Play this only if {conditions(entry['play_if'], Known())}.")
    lines += [ability_text(given, entry) for given in entry.get("ability", ())]
    lines += [ongoing_text(given) for given in entry.get("ongoing", ())]
    return lines or ["No ability."]


def entry_text(entry: Data) -> str:
    return " ".join(entry_lines(entry))
