"""Agents of Smiley Face, under its built-in rules."""

from simcore.agents.naming import parse_agent
from simcore.registry import definition

SMILEY = definition("smiley-face")
RULES = SMILEY.rules()


def read(spec):
    return parse_agent(str(spec), SMILEY, RULES)
