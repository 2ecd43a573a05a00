from fetchwell import extract
from tests.convert.builders import pptx


def test_slides_are_marked():
    page = extract(pptx("<a:r><a:t>Ebb</a:t></a:r>", "", "<a:r><a:t>Flood</a:t></a:r>"))
    assert page.markdown == "--- Slide 1 ---\n\nEbb\n\n--- Slide 2 ---\n\n--- Slide 3 ---\n\nFlood"
    assert page.markdown[page.anchors["slide=3"] :] == "--- Slide 3 ---\n\nFlood"
