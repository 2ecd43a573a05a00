"""Boilerplate that no tag or name gives away, and the content that looks like it."""

import pytest

import fetchwell
from tests.convert.html.content.sites import LANGUAGES, markdown_of, paragraphs

SMALL_PRINT = {
    "en": "Copyright 2026 Quay Press. All rights reserved. No reproduction without permission.",
    "ru": "© 2026 «Причал». Все права защищены, перепечатка материалов запрещена.",
    "zh": "版权所有，未经许可不得转载。",
}


def cards(language, count):
    return "".join(
        f"<div class=box><h3><a href=/s/{number}>{language.teaser} {number}</a></h3><p>{language.comment}</p></div>"
        for number in range(count)
    )


def links(text, count):
    return "<ul>" + "".join(f"<li><a href=/c/{number}>{text} {number}</a>" for number in range(count)) + "</ul>"


def head(language):
    return f"<title>{language.headline}</title>"


@pytest.mark.parametrize("code", LANGUAGES)
def test_teasers_after_an_article_go(code):
    language = LANGUAGES[code]
    story = f"<h1>{language.headline}</h1>{paragraphs(5, language)}"
    markdown = markdown_of(f"{head(language)}<article>{story}<div>{cards(language, 3)}</div></article>")
    assert "(4)" in markdown
    assert language.teaser not in markdown


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_short_article_wins_over_a_long_column_of_other_stories(code):
    language = LANGUAGES[code]
    story = f"<div class=t><h1>{language.headline}</h1>{paragraphs(2, language)}</div>"
    markdown = markdown_of(f"{head(language)}<div>{story}<div class=b>{cards(language, 30)}</div></div>")
    assert "(1)" in markdown
    assert language.teaser not in markdown


@pytest.mark.parametrize("code", LANGUAGES)
def test_teasers_alone_are_a_listing(code):
    language = LANGUAGES[code]
    assert markdown_of(f"<h1>{language.related}</h1><div>{cards(language, 6)}</div>").count(language.teaser) == 6


@pytest.mark.parametrize("code", SMALL_PRINT)
def test_small_print_goes_from_the_end_but_not_from_the_middle(code):
    story, small_print = f"<h1>Wall</h1>{paragraphs(3, LANGUAGES[code])}", f"<p>{SMALL_PRINT[code]}</p>"
    assert SMALL_PRINT[code] not in markdown_of(f"<div>{story}</div><div>{small_print}</div>")
    assert SMALL_PRINT[code] in markdown_of(story + small_print + paragraphs(4, LANGUAGES[code], first=3))


def test_a_page_about_cookies_keeps_its_text():
    text = "We set cookies only with your consent, and you may withdraw it or reject cookies in the settings."
    assert text in markdown_of(f"<title>Cookies</title><h1>Cookies</h1><div><p>{text}</p></div>")


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_short_notice_wins_over_its_unnamed_menus(code):
    language = LANGUAGES[code]
    notice = f"<div class=t>{language.headline}</div><div class=c>{language.sentences[0]}</div>"
    menus = f"<div class=a>{links(language.link, 12)}</div><div class=b>{links(language.teaser, 6)}</div>"
    markdown = markdown_of(f"{head(language)}{menus}<div class=r>{notice}</div>")
    assert markdown == f"{language.headline}\n\n{language.sentences[0]}"


@pytest.mark.parametrize("bars", [False, True])
def test_a_short_notice_loses_the_labels_of_its_menus_and_the_address_at_the_foot(bars):
    language = LANGUAGES["zh"]
    menu = " | ".join(f"<a href=/c/{n}>{language.link}</a>" for n in range(9)) if bars else links(language.link, 9)
    news = f"<div>{language.related}</div>{links(language.teaser, 6)}"
    notice = f"<div class=t>{language.headline}</div><div class=c>{language.sentences[0]}</div>"
    address = "地址：港口路八号 电话：000-0000000 邮编：000000 欢迎各位市民来信来访，我们将认真办理每一件事项"
    html = f"<div class=a>{menu}</div><div class=b>{news}</div><div class=r>{notice}</div><div class=d>{address}</div>"
    assert markdown_of(head(language) + html) == f"{language.headline}\n\n{language.sentences[0]}"
    assert address in markdown_of(f"{head(language)}<div class=r>{notice}</div><div class=d>{address}</div>")


def test_a_small_index_keeps_its_links():
    html = f"<h1>Charts</h1><p>These are all the charts that we have.</p>{links('Chart', 12)}"
    assert markdown_of(html).count("[Chart ") == 12


@pytest.mark.parametrize(
    "url", [None, "https://example.com/", "https://example.com/news", "https://example.com/a-b-c-d"]
)
def test_teasers_after_an_article_go_whatever_its_address(url):
    language = LANGUAGES["en"]
    html = f"<h1>{language.headline}</h1>{paragraphs(4)}<div>{cards(language, 3)}</div>"
    markdown = fetchwell.extract(head(language) + html, url=url).markdown
    assert "(3)" in markdown
    assert language.teaser not in markdown
