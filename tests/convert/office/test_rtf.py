import pytest

from fetchwell import extract


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (rb"10\super 4\nosupersub  of H\sub 2\plain O", "10<sup>4</sup> of H<sub>2</sub>O"),
        (rb"10{\super {\i \u8722?}4}", "10*<sup>−</sup>*<sup>4</sup>"),
        (rb"In {\deleted 30}{\revised 60} days", "In 60 days"),
        (rb"a\v X\{\'e9{\b Y}\v0 b\\v", r"ab\v"),
    ],
)
def test_rtf_settings_hold_until_undone(source, expected):
    assert extract(rb"{\rtf1\ansi %s\par}" % source).markdown.replace("\\\\", "\\") == expected
