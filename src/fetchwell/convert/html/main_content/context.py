"""What the second stage adds: the first stage's verdicts on a block's surroundings and on its likes."""

import numpy as np

from fetchwell.convert.html.main_content.arrays import Bytes, Floats, pooled, running_total, sigmoid
from fetchwell.convert.html.main_content.features import Features
from fetchwell.convert.html.main_content.sheet import Sheet
from fetchwell.convert.html.main_content.tokens import SLOTS

_TOPIC_SLOTS = SLOTS >> 3


def with_context(features: Features, logits: Floats) -> Bytes:
    layout, regions = features.layout, features.regions
    sheet, index, length = Sheet(layout.size), np.arange(layout.size), layout.length
    chance = sigmoid(logits)
    content = chance * length
    before = running_total(content)
    total = before[-1] + 1
    sheet.scores += [logits, logits - np.average(logits, weights=content + 1e-6)]
    sheet.amounts += [total]
    sheet.shares += [before[:-1] / total, 1 - before[1:] / total, total / layout.length_before[-1]]
    sheet.shares += [(content * chance).sum() / total, (chance * features.linked).sum() / total]
    sheet.shares += [chance[regions.heading], chance[features.title]]

    sums = regions.sums([content, chance])
    sheet.shares += [sums[0] / features.region_length, sums[1] / (regions.ends - regions.starts + 0.01)]
    sheet.shares += [sums[0, :7] / total]
    for group in (regions.same_path, regions.same_style, features.same_text):
        others = pooled(group, content) - content
        sheet.shares += [(others + 0.5) / (pooled(group, length) - length + 1), others / total]

    sure = chance > 0.7
    last = np.maximum.accumulate(np.where(sure, index, -1000))
    following = np.minimum.accumulate(np.where(sure, index, layout.size + 1000)[::-1])[::-1]
    sheet.amounts += [index - np.append(-1000, last[:-1]), np.append(following[1:], layout.size + 1000) - index]

    # The single container, and the single stretch of blocks, that best fit the verdicts.
    gain = running_total(content - 0.5 * length)
    best = (gain[layout.end] - gain[layout.first]).argmax()
    end = (gain - np.minimum.accumulate(gain)).argmax()
    for first, stop in ((layout.first[best], layout.end[best]), (gain[: end + 1].argmin(), end)):
        sheet.scores += [np.arcsinh(index - np.minimum(np.maximum(index, first), stop - 1))]
        sheet.shares += [(before[stop] - before[first]) / total]

    # How much of the content lies under the closest ancestor that holds a fair part of it, and how far up that is.
    held = (before[layout.end] - before[layout.first]) / total
    for share in (0.3, 0.8):
        sheet.amounts += [layout.along_path(regions.outermost * (held < share) * 1, np.add)[layout.tip]]

    # Teasers and notices share few words with the rest of the content.
    words = layout.words
    slot, weight = words.slot >> 3, chance[words.owner]
    elsewhere = np.bincount(slot, weight, _TOPIC_SLOTS)[slot] - weight
    on_topic = np.bincount(words.owner, np.minimum(elsewhere, 1), layout.size)
    mean = (on_topic * chance).sum() / ((features.word_count * chance).sum() + 1)
    topical = regions.sums([on_topic - mean * features.word_count, features.word_count])[:, :7]
    sheet.scores += [12 * (on_topic - mean * features.word_count) / (features.word_count + 3)]
    sheet.scores += [12 * topical[0] / (topical[1] + 3)]
    return np.vstack([features.table, sheet.to_bytes()])
