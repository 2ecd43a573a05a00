import pytest

from fetchwell import extract


@pytest.mark.parametrize("text", ["more " * 600, "x" * 9000, "0 1 " * 900], ids=["repeats", "one word", "digits"])
def test_a_long_page_with_next_to_no_markup_comes_back_whole(text):
    page = extract(f"<nav>Home</nav><h1>Tides</h1><p>The gauge is read twice a day.</p><p>{text}</p>")
    assert page.markdown == f"# Tides\n\nThe gauge is read twice a day.\n\n{text.strip()}"
