import pytest

from tests.convert.html.pages import inside_article, inside_sentence


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<span class=sr-only>$10.99</span><span aria-hidden=true>$10<span>99</span></span>", "$10.99"),
        ("<span class=a-offscreen>9,50 €</span><span aria-hidden=true>9<span>50</span>€</span>", "9,50 €"),
        ("<span class=sr-only>$99</span><span aria-hidden=true>$10</span>", "$10"),
        ("<span class=offscreen>$5.00</span><span aria-hidden=true>$5.00</span>", "$5.00"),
        ("<span aria-hidden=true>$24<sup>99</sup></span><span class=sr-only>$24.99</span>", "$24.99"),
        ("<span class=x1>current price $24.99</span><span aria-hidden=true>$24<span>99</span></span>", "$24.99"),
        ("<span class=sr-only>Was $9.50</span><span aria-hidden=true><s>$9<sup>50</sup></s></span>", "~~$9.50~~"),
        ("<span>$5.00</span> <span aria-hidden=true>$6.00</span>", "$5.00 $6.00"),
    ],
)
def test_duplicates_in_a_sentence(html, expected):
    assert inside_sentence(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<p class="hidden md:block">Call us.</p><p class="md:hidden">Call us.</p>', "Call us."),
        ('<p>Call us.</p><p class="md:hidden">Tap to call.</p>', "Call us.\n\nTap to call."),
    ],
)
def test_duplicates_in_an_article(html, expected):
    assert inside_article(html) == expected
