"""Guess what kind of page this is, since comments are the content of a thread and cards that of a listing."""

import numpy as np

from fetchwell.convert.html.content.arrays import BATCH_BLOCKS, Floats, Ints
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.lexicon import Weights
from fetchwell.convert.html.content.surroundings import Surroundings

PAGE_TYPES = ("article", "forum", "product", "collection", "listing", "service", "documentation")

_LONGEST_LABEL = 40
_MOST_LABEL_WORDS = 2**14
_WORTH_OF_HEAD = 4
_WORTH_OF_ADDRESS = 0.4


def type_evidence(layout: BlockLayout, surroundings: Surroundings, damped: Floats, cues: Ints) -> tuple[Ints, Floats]:
    """Slots and their strengths: the page's names, the words of its labels and, in the first slots, its proportions."""
    # A name's strength grows with the text under it.
    share = np.minimum(np.bincount(layout.kind, layout.length_under, layout.kind_count + 1), layout.total_length)
    share[-1] = _WORTH_OF_HEAD * layout.total_length
    names = (np.sqrt(share) * damped).take(layout.names.owner)
    names *= names.dot(names) ** -0.5

    words = layout.words.slot[(layout.length < _LONGEST_LABEL).take(layout.words.owner)][:_MOST_LABEL_WORDS]
    words.sort()
    words = words[1:][words[1:] != words[:-1]]

    sample = slice(None, None, layout.size // BATCH_BLOCKS + 1)
    length = layout.length[sample].astype(np.float32)
    in_card, is_prose = surroundings.card, layout.prose
    leads_away = layout.linked * layout.is_heading
    flags = [in_card, is_prose, in_card * is_prose, leads_away, layout.trails_off, layout.pictures, layout.is_price]
    have = np.array(flags, np.bool_)[:, sample].astype(np.float32)
    length /= length.sum()
    proportions = (
        [1, *(_WORTH_OF_ADDRESS * flag for flag in layout.address_shape)],
        length.dot(layout.mark_bits[sample]),
        have.dot(length),
        have.sum(axis=1) * (4 / len(length)),
        cues.sum(axis=1) * (9 / (len(layout.words.slot) + 1)),
    )
    shape = np.sqrt(np.concatenate(proportions)) / 2
    slots = np.concatenate((np.arange(len(shape)), layout.names.slot, words))
    strengths = np.empty(len(slots), np.float32)
    first_word = len(slots) - len(words)
    np.concatenate((shape, names), out=strengths[:first_word])
    strengths[first_word:] = (len(words) + 1) ** -0.5
    return slots, strengths


def guess_type(weights: Weights, slots: Ints, strengths: Floats) -> Floats:
    """The chance of each of the `PAGE_TYPES`."""
    logits = strengths.dot(weights.of(slots))
    odds = np.exp(logits - max(logits.tolist()))
    chances: Floats = odds / sum(odds.tolist())
    return chances
