"""Matching the names that people type to the names that we know."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from simcore.errors import InputError, unknown_word

_REMEMBERED = 1 << 17  # Names: as many as the largest file holds, since each is looked up several times.
_SEPARATORS = re.compile(r"[\s_\-‐–—]+")
_TRIMMINGS = re.compile(r"[\u0300-\u036f.,'!?]")


@lru_cache(_REMEMBERED)
def fold(name: str) -> str:
    """The form in which names are compared: lower case, with one space for any run of spaces, hyphens and `_`."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return _SEPARATORS.sub(" ", plain).strip()


def _joined(name: str) -> set[str]:
    return {fold(name).replace(" ", "")}


@lru_cache(_REMEMBERED)
def _singulars(name: str) -> set[str]:
    """Every singular that a name could have, itself included, without accents and punctuation."""
    (joined,) = _joined(name)
    word = _TRIMMINGS.sub("", unicodedata.normalize("NFD", joined))
    if not word.endswith("s"):
        return {word}
    return {word, word.removesuffix("s"), re.sub(r"(s|x|z|ch|sh|o)es$", r"\1", word), re.sub(r"ies$", "y", word)}


_FORMS: tuple[Callable[[str], set[str]], ...] = (lambda name: {name}, lambda name: {fold(name)}, _joined, _singulars)


@lru_cache(256)
def _all_singulars(choices: tuple[str, ...]) -> set[str]:
    return set().union(*map(_singulars, choices))


def candidates(word: str, choices: Iterable[str]) -> list[str]:
    """The choices that a word could mean, keeping only the closest kind of match."""
    choices = tuple(choices)
    if word and word in choices:
        return [word]
    if _singulars(word).isdisjoint(_all_singulars(choices)):  # The loosest match, which every closer one implies.
        return []
    for forms in _FORMS:
        wanted = forms(word) - {""}
        if found := [choice for choice in dict.fromkeys(choices) if wanted & forms(choice)]:
            return found
    return []


def match(word: str, choices: Iterable[str], what: str, place: str = "") -> str:
    """The choice that a word means, in any case, number or punctuation. `what` and `place` go in the error."""
    choices = list(choices)
    found = candidates(word, choices)
    if len(found) == 1:
        return found[0]
    start = f"{place}: " if place else ""
    if found:
        raise InputError(f"{start}The {what} '{word}' could mean {' or '.join(found)}.")
    raise unknown_word(f"{start}There is no {what} '{word}'.", word.strip(), choices)
