from tests.convert.html.pages import PROSE, convert, linked_data


def test_metadata():
    graph = [
        {"@type": "Person", "@id": "#ann", "name": "Ann &amp; Bo"},
        {"@type": "Article", "author": [{"@id": "#ann"}], "datePublished": "2024-05-01"},
    ]
    page = convert(
        '<html lang="en-GB"><title> Tides\n\u200b| Log</title><meta name="Description" content="Twice a day">'
        f'<meta property="og:site_name" content="Log"><link rel="canonical" href="/t">{linked_data({"@graph": graph})}'
        f'<script type="application/ld+json">{"[" * 100_000}</script>{PROSE}'
    )
    assert (page.title, page.description, page.author) == ("Tides | Log", "Twice a day", "Ann & Bo")
    assert (page.date, page.language, page.site_name) == ("2024-05-01", "en-GB", "Log")
    assert page.canonical_url == "https://example.com/t"
