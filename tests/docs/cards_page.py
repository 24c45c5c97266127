"""docs/reference/cards.md, from the table of mechanics."""

from simcore.inputs.userfiles import MAX_BYTES
from simcore.kernels.layout import MAX_OPTIONS
from simcore.smash_up.cards import vocabulary
from simcore.smash_up.cards.changes import MAX_FACTION_SIZE, MAX_NUMBER
from simcore.smash_up.cards.vocabulary import ABILITIES, ONGOING, STEPS
from simcore.smash_up.kernels import codes
from simcore.smash_up.mechanics import words
from simcore.smash_up.mechanics.checks import Use
from simcore.smash_up.mechanics.keys import SELECTOR_KEYS, VALUE_KEYS
from simcore.smash_up.mechanics.rows import written
from simcore.smash_up.mechanics.verbs import PICKING, VERBS

LISTED_APART = (words.PLAYERS, words.PLACES, words.STATS)  # Several keys take these, or they have lines of their own.
DEFAULTED = ("who", "at", "whom", "until", "limit")  # The keys whose default is a column of the row.
NARROW = {
    Use.EXTRA: "An extra play's `cards`",
    Use.ONGOING_EXTRA: "The effect `extra`",
    Use.LASTING_BAN: "The verb `ban`",
    Use.UNPLAYED: "`counting`, and any other effect on what may be played,",
    Use.EVENT: "`of`",
    Use.HOST: "`attach`",
}

LIMITS = {
    "In a file": {
        "bytes": MAX_BYTES,
        "tables": vocabulary.MAX_TABLES,
        "characters in a name": vocabulary.MAX_NAME,
        "cards, copies included": MAX_FACTION_SIZE,
        "`[[card]]` tables": vocabulary.MAX_CARDS,
        "bases": vocabulary.MAX_BASES,
    },
    "On a card": {
        "abilities": codes.MAX_ABILITIES,
        "ongoing effects": vocabulary.MAX_ONGOING,
        "tags": vocabulary.MAX_CARD_TAGS,
    },
    "In a list": {
        "steps": vocabulary.MAX_STEPS,
        "conditions": vocabulary.MAX_CONDITIONS,
        "options": vocabulary.MAX_BRANCHES,
        "levels of `either` and `repeat`": vocabulary.MAX_DEPTH,
    },
    "Loaded together, core set included": {
        "factions": codes.MAX_FACTIONS,
        "tags": codes.MAX_TAGS,
        "different cards, bases and factions": codes.MAX_PRINTED - 1,
        "bases": codes.MAX_BASE_KINDS,
        "bases in one game": codes.MAX_PILE,
        "each of abilities, steps, selectors, values, conditions and ongoing effects": codes.MAX_ROWS,
    },
    "In play": {
        "steps of the interpreter in a turn": codes.MAX_TICKS,
        "cards and bases on the table": codes.SLOTS,
        "options in a decision": MAX_OPTIONS,
        "abilities resolving within each other": codes.MAX_FRAMES,
        "abilities waiting": codes.MAX_TRIGGERS,
        "steps with an `until` in force": codes.MAX_LASTING,
        "kinds of extra play in hand": codes.MAX_GRANTS,
        "cards of one player, Madness included": codes.MAX_PILE,
    },
}


def quoted(names):
    return ", ".join(f"`{name}`" for name in names)


def explained(table, names=None):
    return ", ".join(
        f"`{name}` ({table[name].manual})" if table[name].manual else f"`{name}`" for name in names or written(table)
    )


def key_lines(keys):
    lines = []
    for name, key in keys.items():
        has_own_words = key.words and not any(key.words is table for table in LISTED_APART)
        choices = f" Words: {explained(key.words, key.choices)}." if has_own_words else ""
        default = f" Default: `{key.default}`." if key.default in key.choices else ""
        lines.append(f"- `{name}`: {key.manual}{choices}{default}")
    return "\n".join(lines)


def taken_keys(row):
    """With the defaults that the row gives them, and the keys for picking as one."""
    picks = set(PICKING) <= set(row.keys)
    own = [key for key in row.keys if not (picks and key in PICKING)]
    defaults = {key: getattr(row, key, "none") for key in DEFAULTED}
    shown = [f"`{key}`" if defaults.get(key, "none") == "none" else f"`{key}={defaults[key]}`" for key in own]
    if picks:
        shown.insert(0, f"picks from {'/'.join(zone for zone in row.zones if words.ZONES[zone].written)}")
    return ", ".join(shown)


def row_line(word, row, code=""):
    example = f" `{row.example}`" if row.example else ""
    return f"- {code}**`{word}`** ({taken_keys(row)}): {row.manual}{example}"


def row_lines(kind):
    return "\n".join(row_line(word, row) for word, row in kind.rows.items())


def stat_line(word, row):
    keys = f" ({quoted(row.keys)})" if row.keys else ""
    return f"- **`{word}`**{keys}: {row.manual} `{row.example}`"


def use_line(use):
    names = [name for name, key in SELECTOR_KEYS.items() if use in key.uses]
    others = [name for name in SELECTOR_KEYS if name not in names]
    listed = f"only {quoted(names)}" if len(names) <= len(others) else f"all but {quoted(others)}"
    return f"- {NARROW[use]} takes {listed}."


def limit_lines():
    for place, limits in LIMITS.items():
        yield f"- {place}: {'; '.join(f'{most:,} {what}' for what, most in limits.items())}."


def cards_page():
    internal = ", ".join(f"{row.code} `{word}`" for word, row in VERBS.items() if not row.written)
    signed = [word for word, row in (STEPS.rows | ONGOING.rows).items() if row.signed]
    yield "# The card language"
    yield (
        "Every word of a [faction file](../factions.md). "
        "Each has its keys in brackets, with defaults after `=`, and may end with an example of them."
    )
    yield "## Triggers"
    yield f"An ability names its trigger in `when`. All take {quoted(ABILITIES.common)}."
    yield row_lines(ABILITIES)
    yield "### Keys of an ability"
    yield key_lines(ABILITIES.keys)
    yield "## Verbs"
    yield (
        f"A step names its verb in `do`. All take {quoted(STEPS.common)}. One that picks takes {quoted(PICKING)}, "
        "and looks in its first zone by default. One that takes `who` takes `who_if`. "
        f"The numbers are the verbs' [public codes](observations.md). The engine's own are {internal}."
    )
    yield "\n".join(row_line(word, row, f"{row.code} ") for word, row in STEPS.rows.items())
    yield "### Keys of a step"
    yield key_lines(STEPS.keys)
    yield "## Ongoing effects"
    yield f"Each is named in `effect`. All take {quoted(ONGOING.common)}."
    yield row_lines(ONGOING)
    yield "### Keys of an effect"
    yield key_lines(ONGOING.keys)
    yield "## Selectors"
    yield key_lines(SELECTOR_KEYS)
    yield "### Narrower selectors"
    yield "\n".join(map(use_line, Use))
    yield "## Players"
    yield f"For `who`, `whom`, `whose` and `by`: {explained(words.PLAYERS)}."
    yield "## Bases"
    yield f"For `at` and `to`: {explained(words.PLACES)}."
    yield f"Except on an ability, a table can give that as `place`, and add `holding`: {explained(words.HOLDINGS)}."
    yield "## Values"
    yield f"A value has one of {quoted(words.MEASURES)}, each with a selector, or else a `stat`."
    yield "\n".join(stat_line(word, row) for word, row in written(words.STATS).items())
    yield key_lines({name: key for name, key in VALUE_KEYS.items() if name not in (*words.MEASURES, "stat")})
    yield "A condition is a value with `equals`, or with `at_least`, `at_most` or both, each a number or a value."
    yield "## Limits"
    yield (
        f"A number is at most {MAX_NUMBER}. Only `times`, `plus` and the `amount` of {quoted(signed)} can be negative. "
        f"Computed amounts and powers are held within ±{codes.MAX_AMOUNT}."
    )
    yield "\n".join(limit_lines())
    yield "Past a limit in play, `game.max_turns` or `game.max_turn_decisions`, a game ends `capped`, with no winner."
