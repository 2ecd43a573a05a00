import pytest

from tests.convert.html.pages import SITE, inside_article, inside_sentence, markdown


@pytest.mark.parametrize(
    "html",
    [
        '<img src="/blank.gif" data-original="/a.jpg" width="1" height="1">',
        '<img src="data:image/gif;base64,R0lG" data-lazy-src="/a.jpg"><noscript><img src="/a-small.jpg"></noscript>',
        '<img class="lazy" style="display:none"><noscript><img src="/a.jpg"></noscript>',
        '<span><img src="data:,"></span><noscript><img src="/a.jpg"></noscript>',
        '<noscript><img src="/a.jpg"></noscript>',
        '<img src="/a.jpg"><noscript><img src="/a.jpg"></noscript>',
        '<img src="/tiny.jpg" data-srcset="/b.jpg 1x,/a.jpg 2x">',
        '<picture><source srcset="/a.jpg 900w, /b.jpg 90w"><img alt="x"></picture>',
        '<a href="/big.jpg"><img src="/a.jpg" title="t" style="opacity:0"></a>',
        '<amp-img src="/a.jpg"></amp-img>',
        '<img src="/t.gif" width="1" height="1"><img src="data:image/png;base64,iVBO"><img src="/a.jpg">',
    ],
)
def test_a_picture_gives_one_real_address(html):
    assert markdown(f"<p>See</p>{html}") == f"See\n\n![image1]({SITE}/a.jpg)"


def test_image_and_link_options():
    html = '<p><img src="/a.png" alt="A [b]"> <a href="x">c</a> <img src="/b.png"></p>'
    assert markdown(html) == f"![image1]({SITE}/a.png) [c]({SITE}/guide/x) ![image2]({SITE}/b.png)"
    assert markdown(html, images="alt", links=False) == f"![A \\[b\\]]({SITE}/a.png) c ![]({SITE}/b.png)"
    assert markdown(html, images="none") == f"[c]({SITE}/guide/x)"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<img data-src="/a_{width}x.jpg">', "![image1](https://example.com/a_1080x.jpg)"),
        ("<img data-splide-lazy=/a.jpg>", "![image1](https://example.com/a.jpg)"),
        ("<img src=/none.gif file=/a.jpg>", "![image1](https://example.com/a.jpg)"),
    ],
)
def test_images_in_an_article(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<img alt=🙂 src=/emoji.php/a.png>", "🙂"),
    ],
)
def test_images_in_a_sentence(html, expected):
    assert inside_sentence(html) == expected
