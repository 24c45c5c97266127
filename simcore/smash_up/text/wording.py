"""What the engine understands by a card or base, in English. Loads neither numba nor pydantic."""

from typing import Any

from simcore.smash_up.cards import defaults
from simcore.smash_up.cards.rulebook import Data, nested_tables
from simcore.smash_up.cards.vocabulary import ABILITIES, ONGOING, STEPS, Kind
from simcore.smash_up.mechanics.triggers import TRIGGERS, When
from simcore.smash_up.mechanics.verbs import VERBS
from simcore.smash_up.text import phrases
from simcore.smash_up.text.phrases import bases, cards, conditions, fill, joined, players


def _clause(text: str) -> str:
    """With a capital, and without the gaps that empty phrases have left."""
    text = " ".join(text.split()).replace(" ,", ",")
    return text[0].upper() + text[1:]


def _sentence(text: str) -> str:
    text = _clause(text)
    return text if text.endswith("]") else f"{text}."


def _headed(full: Data, kind: Kind) -> str:
    """The English of a table's word, and then of the keys that it leaves to speak for themselves."""
    template = phrases.template_of(kind.rows[full[kind.head]].english, full)
    notes = phrases.notes(full, kind.keys, told=phrases.slots_of(template))
    return joined(fill(template, full, kind.keys), *notes, by=", ")


def _culprit(step: Data) -> str:
    """What the player behind a step counts as, if any ability or protection can tell who that is."""
    verb = VERBS[step["do"]]
    if verb.harm is None:
        is_seen = verb.raises != When.NEVER
    else:
        is_seen = "cards" not in step or defaults.may_be_in_play(step["cards"])
    return verb.culprit if is_seen else ""


def _step(given: Data) -> str:
    step = defaults.step(given)
    if "options" in step:
        step["options"] = " or ".join(f"[{_steps(option)}]" for option in step["options"])
    if "steps" in step:
        step["steps"] = f"[{_steps(step['steps'])}]"
    text = _headed(step, STEPS)
    if step["may"] or VERBS[step["do"]].optional:
        text = f"you may {text}"
    if step["who"] != "you":
        blame = f", but you count as {_culprit(step)}" if _culprit(step) else ""
        able = f' for whom, as "you", {conditions(step["who_if"])}' if "who_if" in step else ""
        text = f"{players(step['who'])}{able} does this{blame}: [{_sentence(text)}]"
    if "if" in step:
        text = f"if {conditions(step['if'])}, {text}"
    return joined(_sentence(text), step["cost"] and "Go on only if that was done in full.")


def _steps(steps: list[Data]) -> str:
    return " ".join(map(_step, steps))


def _users(full: Data) -> str:
    """Who gets an ability, and whether they must use it."""
    by_choice = TRIGGERS[full["when"]].by_choice
    if full["who"] == "you":
        return "if you wish" if full["may"] and not by_choice else ""
    steps = [defaults.step(table) for table in nested_tables(full["steps"]) if "do" in table]
    culprit = next(filter(None, map(_culprit, steps)), "")
    does = "may do" if full["may"] or by_choice else "does"
    return joined(f"{players(full['who'])} {does} this", culprit and f"and counts as {culprit}")


def _source(full: Data, entry: Data) -> str:
    """The pile from which an ability works."""
    if full["from"] == "play":
        return ""
    return joined(entry.get("type") == "action" and "by playing this", "from", players("you", full["from"]))


def ability_text(given: Data, entry: Data) -> str:
    full = defaults.ability(given, entry)
    limit = fill("{limit}", full, ABILITIES.keys)
    opening = joined(
        _headed(full, ABILITIES),
        _source(full, entry),
        limit or (TRIGGERS[full["when"]].by_choice and "as often as you like"),
        "if" in full and f"if {conditions(full['if'])}",
        _users(full),
        by=", ",
    )
    return f"{_clause(opening)}: {_steps(full['steps'])}"


def ongoing_text(given: Data) -> str:
    text = _headed(defaults.modifier(given), ONGOING)
    if "if" in given:
        text = f"while {conditions(given['if'])}, {text}"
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
        return bases(None if target == "base" else target)
    return cards(defaults.selector(None if target == "minion" else target))


def entry_lines(entry: Data) -> list[str]:
    """A line for the attaching of a card, and for each ability and ongoing effect of a card or base."""
    lines = [f"Play on {_host(entry['attach'])}."] if "attach" in entry else []
    if "play_if" in entry:
        lines.append(f"Play this only if {conditions(entry['play_if'])}.")
    lines += [ability_text(given, entry) for given in entry.get("ability", ())]
    lines += [ongoing_text(given) for given in entry.get("ongoing", ())]
    return lines or ["No ability."]


def entry_text(entry: Data) -> str:
    return " ".join(entry_lines(entry))
