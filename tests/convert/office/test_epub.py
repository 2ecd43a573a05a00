from fetchwell import extract
from tests.convert.builders import epub


def test_an_epub_loses_hidden_text_and_links_within_itself():
    body = '<p><a href="#n">Note</a><span hidden="">X</span></p><p id="n">End</p><pre>[a](#b)</pre>'
    page = extract(epub(body, "Almanac"))
    assert page.markdown == "# Almanac\n\nNote\n\nEnd\n\n```\n[a](#b)\n```"
    assert (page.title, page.language) == ("Almanac", "en")
