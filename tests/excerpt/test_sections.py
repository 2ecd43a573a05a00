import pytest

from tests.excerpt.pages import MANUAL, parts, select
from tests.support import fails


def titles(outline):
    return [line.rpartition(" (")[0] for line in outline.splitlines()]


def test_the_outline_gives_each_heading_with_its_size_and_place():
    outline = select(MANUAL, outline=True).markdown
    expected = ["# Manual", "## Install", "### Options", "## Use", "### Options", "## C++", "## C#"]
    assert titles(outline) == [*expected, "## The read_url tool"]
    start, end = MANUAL.index("## Install"), MANUAL.index("## Use")
    assert f"## Install ({end - start} chars, at {start})" in outline


def test_a_long_outline_comes_in_parts():
    found = [page.markdown for page in parts(MANUAL, outline=True, max_chars=80)]
    assert len(found) > 2
    assert "\n".join(found) == select(MANUAL, outline=True).markdown


def test_the_outline_of_a_section():
    assert titles(select(MANUAL, outline=True, section="Use").markdown) == ["## Use", "### Options"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_markdown_as_people_write_it(line_end):
    text = (
        "---\ntitle: x\n# comment\n---\n\nTop\n===\n\nText\n\n---\n\nSub\n---\n\n- item\n---\n\n  ## Closed ##\n#tag\n"
    )
    assert titles(select(text.replace("\n", line_end), outline=True).markdown) == ["# Top", "## Sub", "## Closed"]


def test_a_page_without_headings_says_so():
    assert "no headings" in select("Just text.", outline=True).notices[0]
    with fails("invalid_request", "no headings"):
        select("Just text.", section="Use")


@pytest.mark.parametrize("name", ["Install", "install", " INSTALL: ", "## Install", "#install", "Manual > Install"])
def test_a_section_runs_to_the_next_heading_of_its_level(name):
    page = select(MANUAL, section=name)
    assert page.markdown == MANUAL[MANUAL.index("## Install") : MANUAL.index("## Use")].strip()
    assert (page.total_chars, page.next_start_index) == (len(MANUAL), None)


@pytest.mark.parametrize(
    ("name", "words"),
    [("Use > Options", "zeppelin"), ("C#", "package"), ("c++", "Link"), ("read_url", "It reads"), ("Options", "quiet")],
)
def test_picking_among_similar_headings(name, words):
    assert words in select(MANUAL, section=name).markdown


def test_an_ambiguous_name_says_so():
    assert "first of 2" in select(MANUAL, section="Options").notices[0]


def test_an_unknown_section_lists_the_headings_with_the_nearest_first():
    with fails("invalid_request", 'has: "Install", "Manual", .*"Use"'):
        select(MANUAL, section="Instal")


def test_a_long_section_comes_in_parts():
    found = [page.markdown for page in parts(MANUAL, section="Use", max_chars=500)]
    assert len(found) > 5
    assert "".join(found) == select(MANUAL, section="Use").markdown
    with fails("invalid_request", "outside this section"):
        select(MANUAL, section="Use", start_index=3)


@pytest.mark.parametrize(
    ("fragment", "start", "end"),
    [
        ("setup", "## Install", "install --quiet\n```"),
        ("install", "## Install", "install --quiet\n```"),
        ("term", "Run the installer.", "Run the installer."),
        ("options-1", "### Options\n\nThe", "crowns."),
        ("the-read_url-tool", "## The [", "It reads."),
    ],
)
def test_a_fragment_is_an_anchor_or_a_slug(fragment, start, end):
    anchors = {"setup": MANUAL.index("## Install"), "term": MANUAL.index("Run the")}
    page = select(MANUAL, anchors, fragment=fragment)
    assert page.markdown.startswith(start)
    assert page.markdown.endswith(end)
    assert "#fragment" in page.notices[0]


@pytest.mark.parametrize("fragment", ["nowhere", "options-9", "/use", "!/use", ":~:text=Install", "-"])
def test_an_unknown_fragment_or_an_apps_route_gives_the_whole_page(fragment):
    assert select(MANUAL, fragment=fragment).markdown == MANUAL


def test_a_fragment_never_narrows_a_search_or_an_outline():
    assert "zeppelin" in select(MANUAL, fragment="install", query="zeppelin").markdown
    assert "## Use" in select(MANUAL, fragment="install", outline=True).markdown


@pytest.mark.parametrize("fragment", ["page=2", "page=2&zoom=80"])
def test_a_page_of_a_document_runs_to_the_next_page(fragment):
    pages = [f"--- Page {n} ---\n\nText.\n\n# Heading {n}\n\nMore." for n in (1, 2, 3)]
    text = "\n\n".join(pages)
    anchors = {f"page={n}": text.index(page) for n, page in enumerate(pages, 1)}
    assert select(text, anchors, fragment=fragment).markdown == pages[1]


def test_past_the_limit_of_headings_the_result_says_so():
    assert "Only the first 100000" in select("# a\n" * 100_001, outline=True, max_chars=50).notices[1]
