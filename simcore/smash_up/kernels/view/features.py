"""What an option means: its key, the topics by which it can be forbidden, and its features."""

from simcore.jit.bits import count
from simcore.jit.compiler import kernel
from simcore.jit.records import Ints, code_names, codes
from simcore.kernels.layout import NOBODY
from simcore.smash_up.kernels.codes import NO_BASE, NO_SEAT, NO_SLOT, PLAY, VERB_TOPICS, Choice, Stage, Topic
from simcore.smash_up.kernels.layout import Context, State
from simcore.smash_up.kernels.rules.basics import has
from simcore.smash_up.kernels.rules.frames import is_in_step
from simcore.smash_up.kernels.rules.layers import refresh
from simcore.smash_up.kernels.rules.meanings import power_of, printed_of
from simcore.smash_up.kernels.rules.options import pack, unpack
from simcore.smash_up.kernels.rules.piles import seat_of
from simcore.smash_up.kernels.rules.table import attachments
from simcore.smash_up.mechanics.words import Type


@codes
class Feature:
    """The places of an option's features, which are public: only append."""

    KIND, VERB, CARD, POWER, SEAT, IN_PLAY, BASE, AMOUNT, DISCARDED, ATTACHED = range(10)


FEATURES = tuple(code_names(Feature).values())


@kernel
def key(s: State, cx: Context, option: int) -> int:
    kind, space, index, base, extra = unpack(s.options[option])
    if space == PLAY:
        return s.slot_printed[index] << 32 | s.options[option]
    pile = 1 if has(s.discards[space], index) else 0  # In place of the index, which would tell copies apart.
    return s.printed[space, index] << 32 | pack(kind, space, pile, base, extra)


@kernel
def topics(s: State, cx: Context, option: int) -> tuple[int, int]:
    """A card's topic covers playing it, and using its talents and specials."""
    kind, space, index, _, _ = unpack(s.options[option])
    if kind == Choice.MULLIGAN:
        return Topic.MULLIGAN, NOBODY
    card = cx.cards[printed_of(s, space, index)]
    topic = len(VERB_TOPICS) + card.topic
    if kind == Choice.USE or (kind == Choice.TRIGGER and s.frames[s.depth - 1].stage == Stage.OPTIONAL):
        return Topic.SPECIAL, topic
    if kind == Choice.PLAY or (kind == Choice.CARD and cx.steps[s.frames[s.depth - 1].step].plays):
        verb = Topic.MINION if card.type == Type.MINION else Topic.ACTION
        return verb, topic
    return NOBODY, NOBODY


@kernel
def features(s: State, cx: Context, option: int, out: Ints) -> None:
    refresh(s, cx)
    kind, space, index, base, extra = unpack(s.options[option])
    out[Feature.KIND] = kind
    out[Feature.VERB] = out[Feature.AMOUNT] = NOBODY
    out[Feature.CARD] = out[Feature.POWER] = out[Feature.SEAT] = NOBODY
    if s.depth and is_in_step(s.frames[s.depth - 1]):
        step = cx.steps[s.frames[s.depth - 1].step]
        out[Feature.VERB] = step.do
        out[Feature.AMOUNT] = cx.values[step.amount].plus
    if space != PLAY:
        out[Feature.CARD] = s.printed[space, index]
        out[Feature.POWER] = power_of(s, cx, space, index)
        out[Feature.SEAT] = seat_of(space)
        out[Feature.DISCARDED] = has(s.discards[space], index)
    elif index != NO_SLOT:
        out[Feature.CARD] = s.slot_printed[index]
        out[Feature.POWER] = s.power[index]
        out[Feature.SEAT] = NOBODY if s.controller[index] == NO_SEAT else s.controller[index]
        out[Feature.IN_PLAY] = 1
        out[Feature.ATTACHED] = count(attachments(s, 1 << index))
        if base == NO_BASE:
            base = s.base_of[index]
    out[Feature.BASE] = NOBODY if base == NO_BASE else base
    if kind == Choice.PLAYER:
        out[Feature.SEAT] = extra
    elif kind == Choice.FACTION or kind == Choice.BRANCH:
        out[Feature.AMOUNT] = extra
