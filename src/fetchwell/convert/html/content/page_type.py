"""Guess what kind of page this is, since comments are the content of a thread and cards that of a listing."""

import numpy as np

from fetchwell.convert.html.content.arrays import Floats, Ints
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.surroundings import Surroundings
from fetchwell.convert.html.content.tokens import CharClass

PAGE_TYPES = ("article", "forum", "product", "collection", "listing", "service", "documentation")

_LONGEST_LABEL = 40
_TELLING_CHARS = np.array([CharClass.DIGIT, CharClass.CURRENCY, CharClass.COLON])
_WORTH_OF_HEAD = 4
_WORTH_OF_ADDRESS = 0.4


def type_evidence(layout: BlockLayout, surroundings: Surroundings, damped: Floats, cues: Ints) -> tuple[Ints, Floats]:
    """Slots and their strengths: the page's names, the words of its labels and, in the first slots, its proportions."""
    # A name's strength grows with the text under it.
    share = np.minimum(np.bincount(layout.kind, layout.length_under, layout.kind_count + 1) / layout.total_length, 1)
    share[-1] = _WORTH_OF_HEAD
    names = (np.sqrt(share) * damped)[layout.names.owner]
    names /= np.sqrt(names @ names)

    words = np.sort(layout.words.slot[(layout.length < _LONGEST_LABEL)[layout.words.owner]])
    words = words[1:][words[1:] != words[:-1]]

    cue_counts = cues.sum(axis=1)
    in_card, prose = surroundings.card > 0, layout.prose.sum()
    proportions = [
        [_WORTH_OF_ADDRESS * flag for flag in layout.address_shape],
        [2 * layout.length[in_card].sum() / layout.total_length, 2 * layout.prose[in_card].sum() / (prose + 1)],
        [8 * np.count_nonzero(layout.linked[layout.is_heading]) / layout.size],
        [8 * np.count_nonzero(layout.trails_off) / layout.size],
        np.einsum("b,bm", layout.length.astype(np.float32), layout.mark_bits) / layout.total_length,
        [prose / layout.total_length, np.count_nonzero(layout.pictures) / layout.size, 1],
        (layout.chars.T[_TELLING_CHARS] > 0).sum(axis=1) / layout.size,
        9 * cue_counts[1:] / (cue_counts[0] + 1),
    ]
    shape = np.sqrt(np.concatenate(proportions)) / 2
    slots = np.concatenate([np.arange(len(shape)), layout.names.slot, words])
    return slots, np.concatenate([shape, names, np.full(len(words), (len(words) + 1) ** -0.5)])


def guess_type(weights: Floats, slots: Ints, strengths: Floats) -> dict[str, float]:
    """The chance of each type."""
    logits = np.einsum("nt,n", weights.take(slots, axis=0), strengths.astype(np.float32))
    odds = np.exp(logits - logits.max())
    return dict(zip(PAGE_TYPES, (odds / odds.sum()).tolist(), strict=True))
