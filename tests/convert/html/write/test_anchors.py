from tests.convert.html.pages import convert


def test_anchors_give_the_line_that_starts_a_section():
    page = convert(
        '<main id="main"><h1>T</h1><section id="a"><span id="b"></span><h2>A_1</h2></section>'
        '<h2><a id="user-content-c" href="#c"></a>C #</h2><dl><dt id="d">- D</dt></dl></main>'
    )
    lines = {name: page.markdown[offset:].partition("\n")[0] for name, offset in page.anchors.items()}
    assert lines == {"a": "## A_1", "b": "## A_1", "c": "## C \\#", "user-content-c": "## C \\#", "d": "**- D**"}
