import pytest

from fetchwell import extract
from tests.convert.html.pages import PROSE, URL, linked_data

PAID = linked_data({"@type": "NewsArticle", "isAccessibleForFree": "False"})


def is_teaser(after, paragraphs=2):
    page = extract(f"<article><h1>Log</h1>{PROSE * paragraphs}</article>{after}", URL)
    assert "harbour gauge" in page.markdown
    return "paywall" in [notice.code for notice in page.notices]


@pytest.mark.parametrize(
    "plea",
    [
        "Subscribe to continue reading",
        "Create a free account to read the full story.",
        "This post is for paying subscribers only",
        "The rest of this article is for members.",
        "To keep reading, please log in.",
        "You have reached your limit of free articles. Subscribe today.",
        "Subscribe to read",
        "Become a member to read on.",
        "Subscribe now for full access.",
        "Jetzt abonnieren und den ganzen Artikel lesen.",
        "本文为付费内容",
        "Weiterlesen mit Hafen+",
        "La suite est réservée aux abonnés.",
        "Suscríbete para seguir leyendo",
        "Contenuto riservato agli abbonati",
        "Материал доступен только подписчикам",
        "订阅后阅读全文",
        "この記事は有料会員限定です",
    ],
)
def test_a_plea_after_a_short_text(plea):
    assert is_teaser(f"<div class=box><p>{plea}</p></div>")
    assert is_teaser(f"<div class=paywall><p>{plea}</p></div>", paragraphs=12)
    assert not is_teaser(f"<div class=paywall hidden><p>{plea}</p></div>")


@pytest.mark.parametrize(
    "mark", [PAID, "<meta property=article:content_tier content=locked>", "<p class=paywall hidden>a"]
)
def test_a_mark_counts_only_if_little_was_sent(mark):
    assert is_teaser(mark) == ("hidden" not in mark)
    assert not is_teaser(mark, paragraphs=12)


@pytest.mark.parametrize(
    "mark",
    [
        linked_data({"@type": "Article", "hasPart": [{"@type": "WebPageElement", "isAccessibleForFree": False}]}),
        linked_data({"@type": "Article", "isAccessibleForFree": "https://schema.org/False"}),
        "<meta property=og:article:content_tier content=locked>",
        "<meta name=cXenseParse:article_isPaidContent content=true>",
        "<meta name=paywall content=yes>",
    ],
)
def test_other_ways_to_mark_an_article_as_paid(mark):
    assert is_teaser(mark)
    assert not is_teaser(mark, paragraphs=12)


@pytest.mark.parametrize("length", [{"wordCount": 2400}, {"wordCount": "2400"}, {"articleBody": PROSE[3:-4] * 60}])
def test_a_long_teaser_is_known_by_the_length_that_its_data_states(length):
    article = {"@type": "Article", **length}
    paid = linked_data(article | {"isAccessibleForFree": False})
    assert is_teaser(paid, paragraphs=25)
    assert not is_teaser(paid, paragraphs=60)
    assert not is_teaser(linked_data(article), paragraphs=25)


@pytest.mark.parametrize(("mark", "paragraphs"), [(PAID, 12), ('<script>data = {"isPaywalled":true}</script>', 2)])
def test_a_marked_text_that_breaks_off(mark, paragraphs):
    html = f"<article><h1>Log</h1>{PROSE * paragraphs}{PROSE.replace('itself.', '…')}</article>{mark}"
    assert "paywall" in [notice.code for notice in extract(html, URL).notices]
    assert not is_teaser(mark, paragraphs)


def test_an_invitation_is_no_paywall():
    assert not is_teaser("<p>Esta funcionalidad es sólo para suscriptores. スクラップは会員限定です</p>")
    assert not is_teaser("<p>Subscribe to our newsletter. <a href=/more>Continue reading</a> about tides.</p>")
    assert not is_teaser("<p>Subscribe to read our weekly letter.</p>")
