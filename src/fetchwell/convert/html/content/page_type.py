"""Guess what kind of page this is, since comments are the content of a thread and cards that of a listing."""

import numpy as np

from fetchwell.convert.html.content.arrays import BATCH_BLOCKS, Floats, Ints
from fetchwell.convert.html.content.headline import Likeness
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.lexicon import Weights
from fetchwell.convert.html.content.surroundings import Surroundings

PAGE_TYPES = ("article", "forum", "product", "collection", "listing", "service", "documentation")

_LONGEST_LABEL = 40
_MOST_LABEL_WORDS, _MOST_TITLE_WORDS = 2**14, 40
_WORTH_OF_HEAD = 4
_WORTH_OF_ADDRESS = 0.4
_WORTH_OF_TITLE = 0.6
_IN_TITLE = 77  # moves a word to another slot
_OPENING = 12


def type_evidence(
    layout: BlockLayout, surroundings: Surroundings, damped: Floats, cues: Ints, likeness: Likeness
) -> tuple[Ints, Floats]:
    """Slots and their strengths: the page's proportions, its names, and the words of its title and of its labels."""
    # A name's strength grows with the text under it.
    share = np.minimum(np.bincount(layout.kind, layout.length_under, layout.kind_count + 1), layout.total_length)
    share[-1] = _WORTH_OF_HEAD * layout.total_length
    names = (np.sqrt(share) * damped).take(layout.names.owner)
    names *= names.dot(names) ** -0.5

    words = layout.words.slot[(layout.length < _LONGEST_LABEL)[layout.words.owner]][:_MOST_LABEL_WORDS]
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
        [1, *(_WORTH_OF_ADDRESS * flag for flag in layout.address_shape), *_headline_shape(layout, likeness)],
        length.dot(layout.mark_bits[sample]),
        have.dot(length),
        have.sum(axis=1) * (4 / len(length)),
        cues.sum(axis=1) * (9 / (len(layout.words.slot) + 1)),
    )
    shape = np.sqrt(np.concatenate(proportions)) / 2
    title = layout.title_words[:_MOST_TITLE_WORDS] ^ _IN_TITLE
    slots = np.concatenate((np.arange(len(shape)), layout.names.slot, title, words))
    strengths = np.empty(len(slots), np.float32)
    first_word = len(shape) + len(names)
    np.concatenate((shape, names), out=strengths[:first_word])
    strengths[first_word:] = _WORTH_OF_TITLE * (len(title) + 1) ** -0.5
    strengths[first_word + len(title) :] = (len(words) + 1) ** -0.5
    return slots, strengths


def _headline_shape(layout: BlockLayout, likeness: Likeness) -> list[float]:
    """An article has a long headline, which is its title too, and running text under it. A listing has a name."""
    headline, to_title, to_description = likeness
    length = float(layout.length[headline])
    opening = sum(layout.prose[headline + 1 : headline + _OPENING].tolist())
    sizes = [length / 100, length < 25, len(layout.title_words) / 16, opening / 1200]
    return [1.5 * min(size, 1) ** 2 for size in (*sizes, to_title[headline], to_description[to_description.argmax()])]


def guess_type(weights: Weights, slots: Ints, strengths: Floats) -> Floats:
    """The chance of each of the `PAGE_TYPES`."""
    logits = strengths.dot(weights.of(slots))
    odds = np.exp(logits - max(logits.tolist()))
    chances: Floats = odds / sum(odds.tolist())
    return chances
