"""A long PDF is converted only as far as a call needs, by all the idle workers, and within the deadline."""

import re
from dataclasses import replace

import pytest

from fetchwell import extract
from fetchwell.core.models import Need, Page, Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.conversion import convert_source
from fetchwell.engine.workers.jobs import Lane
from fetchwell.engine.workers.pool import WorkerPool
from fetchwell.engine.workers.spreading import Budget, document_steps
from tests.convert.builders import lines, pdf, text
from tests.convert.pdf.pages import LEFT
from tests.origin import reply
from tests.support import fails


def book(count, word="Day"):
    return pdf(*([text(72, 170, f"{word} {n}", size=16), lines(72, 200, LEFT)] for n in range(1, count + 1)))


BOOK = book(120)
WHOLE = extract(BOOK, workers=0).markdown


def numbers(page):
    return [int(number) for number in re.findall(r"^--- Page (\d+) ---", page.markdown, re.MULTILINE)]


def served(origin, data=BOOK):
    origin.on("/book.pdf", reply(data, content_type="application/pdf"))
    return origin.url + "/book.pdf"


def test_pages_read_as_they_do_in_the_whole():
    page = extract(BOOK, pages="119-, 90-91")
    assert numbers(page) == [90, 91, 119, 120]
    assert page.markdown.split("\n\n--- Page 119")[0] in WHOLE
    assert page.notices == ("These are pages 90-91, 119-120 of 120.",)


def test_a_page_past_the_end_is_refused():
    with fails("invalid_request", "the last page is 120"):
        extract(BOOK, pages="121")


def test_a_fragment_converts_its_page_alone(client, origin):
    url = served(origin)
    for number in (70, 71, 70):
        page = client.read(f"{url}#page={number}&zoom=80")
        assert (numbers(page), page.notices[0].fact) == ([number], f"This is page {number} of 120.")
    assert client.read(url).markdown == WHOLE
    assert "Day 3 " in client.read(f"{url}#page=70", outline=True).markdown


def test_parts_join_to_the_whole_though_only_a_start_is_converted(client, origin):
    url = served(origin)
    page = client.read(url, max_chars=1000)
    assert page.notices[0].startswith("About ")
    assert not page.truncated
    assert page.total_chars == pytest.approx(len(WHOLE), rel=0.05)
    parts = [page.markdown]
    while page.next_start_index:
        page = client.read(url, max_chars=1000, start_index=page.next_start_index)
        assert [notice.code for notice in page.notices] in (["more"], ["last_part"])
        parts.append(page.markdown)
    assert ("".join(parts), page.total_chars) == (WHOLE, len(WHOLE))


def test_a_start_does_not_stand_for_the_whole(client, origin):
    url = served(origin)
    client.read(url, max_chars=500)
    assert client.read(url, section="Day 120", max_chars=500).markdown.startswith("# Day 120")


def test_going_on_beyond_the_start_keeps_to_the_same_file_or_says_so(client, origin):
    url = served(origin)
    client.read(url, max_chars=500)
    served(origin, book(120, "Night"))
    assert client.read(url, max_chars=500, start_index=8000).markdown in WHOLE
    assert client.read(url, max_chars=500, start_index=20_000, fresh=True).notices[0].code == "page_changed"


def test_at_the_deadline_the_pages_that_are_done_say_how_to_go_on():
    page = convert_source(Source(data=BOOK, need=Need(deadline=0)), Style(pages="5-9,30"))
    notice = page.notices[-1]
    assert (numbers(page), page.truncated, page.is_late) == ([5], True, True)
    assert (notice.code, notice.values) == ("deadline", {"pages": "6-9,30"})


class Idle(WorkerPool):
    def room(self, lane, caller):
        return lane.size


def follow(source, style=None, *, idle, seconds=60):
    """The page, and how many jobs each step had."""
    steps = document_steps(source, None, style or Style(), Budget(Idle(), Lane(idle), lambda: seconds))
    step, sizes = next(steps), []
    while not isinstance(step, Page):
        sizes.append(len(step))
        step = steps.send([job.function(*job.arguments) for job in step])
    return step, sizes


def test_a_whole_book_is_spread_over_the_idle_workers():
    page, sizes = follow(Source(data=BOOK), idle=3)
    assert (page.markdown, sizes) == (WHOLE, [1, 3, 1])
    assert extract(BOOK, workers=2).markdown == WHOLE


def test_a_little_work_is_not_spread():
    source = Source(data=BOOK)
    assert follow(source, idle=1)[1] == [1]
    assert follow(source, Style(pages="1-10"), idle=3)[1] == [1]
    assert follow(replace(source, need=Need(chars=500)), idle=3)[1] == [1]


def test_late_shares_give_an_unbroken_start():
    page, _ = follow(Source(data=BOOK), idle=3, seconds=0)
    assert (numbers(page), page.notices[-1].values) == ([1, 2, 3], {"pages": "4-120"})
