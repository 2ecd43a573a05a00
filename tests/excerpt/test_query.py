import pytest

from tests.excerpt.pages import MANUAL, filler, select
from tests.support import fails


def hidden(sentence, noise=None):
    noise = noise or filler(300)
    return f"{noise}\n\n{sentence}\n\n{noise}"


def test_a_passage_comes_under_its_heading_path_and_place():
    place = MANUAL.rindex("### Options")
    expected = f"[Manual > Use > Options, at {place}]\nThe zeppelin mooring fee is twelve crowns."
    assert select(MANUAL, query="What is the zeppelin fee?").markdown == expected


def test_passages_are_in_page_order_not_by_score():
    found = select(hidden("A kelp bed.") + hidden("Kelp, kelp and a walrus."), query="kelp walrus").markdown
    assert found.index("kelp bed") < found.index("walrus")


@pytest.mark.parametrize(("max_chars", "most"), [(None, 4000), (9000, 9000), (1000, 1000)])
def test_the_size_is_bounded(max_chars, most):
    assert most * 0.6 < len(select(filler(900), query="harbour", max_chars=max_chars).markdown) <= most


def test_a_small_size_keeps_the_match():
    found = select(hidden("The walrus sleeps."), query="walrus", max_chars=100).markdown
    assert "The walrus sleeps." in found
    assert len(found) <= 100


@pytest.mark.parametrize(
    ("sentence", "query"),
    [
        ("The moorings were repaired.", "mooring repairs"),
        ("Le Café de la Jetée ferme tôt.", "cafe jetee"),
        ("Die Straße ist gesperrt.", "STRASSE"),
        ("Set `max_retry_count` to 3.", "max_retry_count"),
        ("Set max\\_retry\\_count to 3.", "retry count"),
        ("The ﬁnal ﬂood.", "final flood"),
        ("Маяк стоит на острове.", "островами"),
        ("كُتِبَ الدَّرْسُ.", "الدرس"),
        ("प्रकाशस्तंभ द्वीप पर है।", "द्वीप"),
        ("See [the lighthouse](http://127.0.0.1/a).", "lighthouse"),
    ],
)
def test_words_match_whatever_their_case_accents_or_endings(sentence, query):
    assert sentence in select(hidden(sentence), query=query).markdown


@pytest.mark.parametrize(
    ("noise", "sentence", "query"),
    [
        ("港口的水位每天测量两次，台上有灯，塔下有人。", "灯塔在一九零二年建成。", "灯塔是什么时候建成的"),
        ("港の水位は一日に二回測ります。", "灯台はPython製の装置で動きます。", "灯台 python"),
        ("ระดับน้ำที่ท่าเรือวัดวันละสองครั้ง", "ประภาคารสร้างเสร็จเมื่อปีก่อน", "ประภาคาร"),
        ("항구의 수위는 하루에 두 번 잽니다.", "등대는 작년에 지어졌습니다.", "등대가"),
    ],
)
def test_languages_without_spaces(noise, sentence, query):
    assert sentence in select(hidden(sentence, "\n\n".join([noise] * 400)), query=query, max_chars=800).markdown


def test_a_match_in_a_long_table_keeps_its_header_and_one_in_code_its_fence():
    rows = "\n".join(f"| port{n} | {n} m |" for n in range(900))
    code = "\n".join(f"call{n}()" for n in range(900))
    text = f"| Port | Tide |\n|---|---|\n{rows}\n\n```py\n{code}\n```"
    assert "]\n| Port | Tide |\n|---|---|\n" in (found := select(text, query="port555").markdown)
    assert "| port555 | 555 m |" in found
    assert "]\n```py\n" in (found := select(text, query="call555").markdown)
    assert "\ncall555()\n" in found
    assert found.endswith("\n```")


def test_no_match_says_so_and_addresses_are_not_searched():
    page = select("See [this](http://127.0.0.1/walrus).", query="walrus")
    assert page.markdown == ""
    assert "No passage" in page.notices[0]


def test_a_section_narrows_the_search():
    assert "zeppelin" not in select(MANUAL, query="options", section="Install").markdown
    assert "zeppelin" in select(MANUAL, query="options").markdown


@pytest.mark.parametrize(
    "wanted", [{"query": " "}, {"query": "?!"}, {"query": 3}, {"query": "x" * 1001}, {"query": "a", "outline": True}]
)
def test_bad_queries(wanted):
    with fails("invalid_request", "query"):
        select(MANUAL, **wanted)


@pytest.mark.parametrize("heading", ["Walrus " + "and more " * 30 + "seals", "[Walrus](http://127.0.0.1/)"])
def test_a_heading_that_the_label_cannot_hold_is_shown_whole(heading):
    assert f"## {heading}\n" in select(hidden(f"## {heading}"), query="walrus").markdown
