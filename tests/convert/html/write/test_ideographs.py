import pytest

from tests.convert.html.pages import inside_article


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>今天天气\n  很好。\n我们\n<b>出去</b>\n玩。</p>", "今天天气很好。我们**出去**玩。"),
        ("<p>川沿いの\r\n畑で 野菜を\nPython\nで</p>", "川沿いの畑で 野菜を Python で"),
        ("<p>강가의\n텃밭</p>", "강가의 텃밭"),
        ("<p><b>天气</b>\n<i>很好</i></p>", "**天气** *很好*"),
        ("<pre>天气\n很好</pre>", "```\n天气\n很好\n```"),
        ('<p style="white-space:pre-line">天气\n很好</p>', "天气  \n很好"),
    ],
)
def test_a_source_line_feed_between_ideographs_is_no_space(html, expected):
    assert inside_article(html) == expected
