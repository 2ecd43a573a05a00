"""From each block's chance of being content to the blocks that are kept, with the page's structure intact."""

import numpy as np

from fetchwell.convert.html.main_content.arrays import Flags, Floats, Ints, nearest, pooled, running_total, sigmoid
from fetchwell.convert.html.main_content.features import Features
from fetchwell.convert.html.main_content.markup import Mark

_FURNITURE = (
    Mark.NAV | Mark.FOOTER | Mark.DIALOG | Mark.NAMED_MENU | Mark.NAMED_FOOTER | Mark.NAMED_CONSENT | Mark.NAMED_OVERLAY
)
_EXTRAS = Mark.NAMED_RELATED | Mark.NAMED_SHARING | Mark.NAMED_PROMOTION
_MARGINS = Mark.HEADER | Mark.ASIDE | Mark.NAMED_SIDEBAR | Mark.FORM
_SMALL_LENGTH, _SMALL_MARKUP, _SMALL_BONUS = 3000, 25, 8
_AUTHOR_LENGTH = 40
_HOPELESS = 0.1
_LEANING, _ARTICLE_LEANING = 0.15, 0.4
_READINGS = np.array([-3.2, -1.3, 0, 1.3, 3.2])[:, None]
_SHARPENING = 1.7  # keeps each block's mean chance over the readings about what it was


def choose(features: Features, logits: Floats) -> Flags:
    layout = features.layout
    # What is doubtful in an article is mostly about other articles. Elsewhere it is mostly content.
    leaning = _LEANING - _ARTICLE_LEANING * features.page_type["article"]
    chance = sigmoid(logits + leaning + _benefit_of_doubt(features))
    whole = _wholes(features)
    chance = (pooled(whole, chance * layout.length) / pooled(whole, layout.length)).clip(1e-6, 1 - 1e-6)
    keep = _best_expected_f1(chance, layout.length)
    keep |= _captions(features, keep) | _authors(features, keep)
    keep = _with_headings(features, keep, chance)
    return pooled(whole, keep) > 0


def left_out(features: Features, keep: Flags) -> float:
    layout = features.layout
    running = features.prose * (keep | (layout.block_marks & _FURNITURE.value == 0))
    return float(running[~keep].sum() / (running.sum() + layout.length[keep & (running == 0)].sum()))


def _best_expected_f1(chance: Floats, length: Floats) -> Flags:
    """The likeliest blocks, up to where one more would lower the expected F1.

    Doubts are not independent: a page's comments are all content or none is. So the F1 is averaged over several
    readings of the page, from strict to generous, each of which shifts every block's odds the same way.
    """
    order = (-chance).argsort()
    ranked, length = chance[order], length[order]
    found = (sigmoid(np.log(ranked / (1 - ranked)) * _SHARPENING + _READINGS) * length).cumsum(axis=1)
    keep: Flags = chance >= ranked[(found / (length.cumsum() + found[:, -1:])).sum(axis=0).argmax()]
    return keep


def _wholes(features: Features) -> Ints:
    """Groups the blocks that stand or fall together: those of a plain list or a table of data."""
    layout, regions = features.layout, features.regions
    structured = np.bincount(layout.parent, regions.span > 2, len(layout.parent)) > 0
    is_list = (layout.own_marks & Mark.LIST.value != 0) & ~structured
    is_table = layout.own_marks & Mark.TABLE.value != 0
    # A table that lays out a page has cells with many blocks in them.
    crowded = running_total(
        regions.span[nearest(layout.own_marks & Mark.CELL.value != 0, layout.parent)[layout.tip]] > 3
    )
    is_table &= crowded[layout.end] == crowded[layout.first]
    whole = nearest(is_list | is_table, layout.parent)[layout.tip]
    return np.where(whole > 0, whole, len(layout.parent) + np.arange(layout.size))


def _benefit_of_doubt(features: Features) -> Floats | float:
    """On a small, plain page a stray line costs little and a lost one much: only what is marked as furniture goes."""
    layout, marks = features.layout, features.layout.block_marks
    total = layout.length_before[-1]
    smallness = min(1, 2 - 2 * max(total / _SMALL_LENGTH, layout.kind_count / (2 * _SMALL_MARKUP)))
    if smallness <= 0:
        return 0
    inside = marks & (Mark.MAIN | Mark.ARTICLE).value != 0
    marked = (marks & (_FURNITURE | _EXTRAS).value != 0) | (features.controls > 0.9 * layout.length)
    has_inside = layout.length[inside].sum() > 0.3 * total
    marked |= ~inside & (has_inside | (marks & _MARGINS.value != 0))
    bonus: Floats = _SMALL_BONUS * smallness * ~marked
    return bonus


def _amid(keep: Flags, reach: int) -> Flags:
    """Whether a kept block stands within reach on each side."""
    index, kept = np.arange(len(keep)), running_total(keep)
    before = kept[:-1] > kept[np.maximum(index - reach, 0)]
    return before & (kept[np.minimum(index + 1 + reach, len(keep))] > kept[1:])


def _captions(features: Features, keep: Flags) -> Flags:
    layout = features.layout
    marks = layout.block_marks
    return (marks & (Mark.CAPTION | Mark.CONTROL).value == Mark.CAPTION.value) & _amid(keep, 1)


def _authors(features: Features, keep: Flags) -> Flags:
    """The first name in each post of a thread, when the post is kept."""
    layout, regions = features.layout, features.regions
    named = (layout.block_marks & Mark.NAMED_PERSON.value != 0) & (layout.length < _AUTHOR_LENGTH)
    named &= (layout.length > 2) & (features.controls == 0)
    kept = running_total(keep & ~named)
    post = nearest(kept[layout.end] > kept[layout.first], layout.parent)[layout.tip]
    candidates = (named & (regions.length[post] < 0.9 * layout.length_before[-1])).nonzero()[0]
    posts, first = np.unique(post[candidates], return_index=True)
    authors = np.zeros(layout.size, np.bool_)
    authors[candidates[first]] = len(posts) > 1
    return authors


def _with_headings(features: Features, keep: Flags, chance: Floats) -> Flags:
    """A heading stays with the text under it, and goes when that text goes."""
    layout = features.layout
    kept = running_total(keep)
    ahead = np.minimum(np.maximum(features.regions.section_end + 1, layout.index + 4), layout.size)
    orphan = (kept[ahead] == kept[1:]) & (layout.index != features.title) & (chance < 0.9) & (kept[-1] > 1)
    leads = np.append(keep[1:], False) & (chance > _HOPELESS)
    return np.where(layout.is_heading, keep & ~orphan | leads, keep)
