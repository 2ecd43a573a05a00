"""Pages as the networks are shown them."""

import numpy as np
import pytest

from fetchwell.convert.ocr.cleaning import cleaned


@pytest.mark.parametrize(("side", "left"), [(1500, 0), (500, 100)])
def test_lone_pixels_are_specks_in_a_scan_but_full_stops_in_a_small_picture(side, left):
    page = np.full((side, side), 255, np.uint8)
    page[25::50, 25::50] = page[1:3, 1:3] = 0
    assert np.count_nonzero(cleaned(page) == 0) == 4 + left
