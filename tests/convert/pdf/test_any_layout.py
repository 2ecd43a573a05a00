"""Whatever a page looks like, each of its words comes out."""

import random
import re

import pytest

from tests.convert.builders import rule, text
from tests.convert.pdf.pages import read


def ragged_table(rng):
    """Cells that are missing, shifted, wide or wrapped, among rules that start and stop anywhere."""
    xs = sorted(rng.sample(range(60, 540, 40), rng.randint(2, 8)))
    ys = sorted(rng.sample(range(160, 400, rng.choice((6, 12))), rng.randint(2, 14)))
    drawn, words = [], []
    for y in ys:
        reached = 0
        for x in (x + rng.choice((0, 0, 0, 9, 20)) for x in xs if rng.random() < 0.75):
            if x < reached:
                continue
            words.append(rng.choice(("Ab{}x", "ab{}x", "{}.5", "Abcdefghij{}x")).format(len(words) + 100))
            drawn.append(text(x, y, words[-1], size=rng.choice((4, 8, 8))))
            reached = x + 4.5 * len(words[-1]) + 3
    full = rng.random()
    for y in (y for y in ys if rng.random() < full):
        left, right = (xs[0], xs[-1]) if rng.random() < 0.6 else sorted(rng.sample(xs, 2))
        drawn.append(rule(left - 3, y + 3, right + 37, y + 3))
    for x in (x for x in xs if rng.random() < full):
        top, bottom = (ys[0], ys[-1]) if rng.random() < 0.6 else sorted(rng.sample(ys, 2))
        drawn.append(rule(x - 3, top - 9, x - 3, bottom + 3))
    if rng.random() < 0.2:
        drawn.append(rule(xs[0], ys[0], xs[-1], ys[-1]))
    return drawn, words


@pytest.mark.parametrize("seed", range(4))
def test_no_word_is_lost(seed):
    rng = random.Random(seed)
    for _ in range(40):
        drawn, words = ragged_table(rng)
        markdown = re.sub(r"</?su[bp]>|~~", "", read(text(72, 150, "Start"), *drawn))
        assert [word for word in words if word not in markdown] == []
