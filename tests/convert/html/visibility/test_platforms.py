import pytest

from tests.convert.html.pages import inside_article, inside_sentence


@pytest.mark.parametrize(
    ("state", "expected"),
    [("", "$18"), ("price--on-sale", "~~$20~~ $18\n\nSale"), ("price--sold-out", "$18\n\nSold out")],
)
def test_a_shop_shows_one_state_of_a_price(state, expected):
    html = (
        f"<div class='price {state}'><div class=price__regular>$18</div><div class=price__sale><s>$20</s> $18</div>"
        "<span class=price__badge-sale>Sale</span><span class=price__badge-sold-out>Sold out</span></div>"
    )
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<span class=elementor-counter-number data-to-value=1500>0</span>+", "1500+"),
        ("<span class=count data-count=7>3</span>", "3"),
    ],
)
def test_stock_markup_in_a_sentence(html, expected):
    assert inside_sentence(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p class=w-condition-invisible>Sold out.</p>", ""),
    ],
)
def test_stock_markup_in_an_article(html, expected):
    assert inside_article(html) == expected
