import gzip
import io
import tarfile

import pytest

from fetchwell import extract
from fetchwell.core.models import Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.conversion import needs_worker
from tests.convert.builders import docx, paragraph, pdf, run, text
from tests.support import fails


def read(data, name="file.gz", content_type="application/gzip", **options):
    return extract(data, f"https://example.com/{name}", content_type, workers=0, **options)


@pytest.mark.parametrize(
    ("name", "inner"),
    [
        ("a.csv", b"Port,High\nHull,7"),
        ("a.md", b"*Tides*"),
        ("a.py", b"tide = 7"),
        ("a.json", b'{"tide": 7}'),
        ("a.html", b"<p>High <a href=b>water</a>"),
        ("a.docx", docx(paragraph(run("Tides")))),
        ("a.pdf", pdf(text(72, 72, "Tides"))),
    ],
    ids=range(7),
)
def test_it_reads_as_the_file_inside(name, inner):
    assert read(gzip.compress(inner), f"{name}.gz").markdown == read(inner, name, None).markdown


def test_the_type_may_come_from_the_server_or_the_stored_name():
    with gzip.GzipFile("tides.csv", "wb", fileobj=(buffer := io.BytesIO())) as file:
        file.write(b"a,b")
    assert read(buffer.getvalue()).markdown.startswith("| a | b |")
    assert read(gzip.compress(b"a,") + gzip.compress(b"b"), content_type="text/csv").markdown.startswith("| a | b |")


def test_junk_after_the_end_is_ignored():
    assert read(gzip.compress(b"Tides") + b"\r\n").markdown == "Tides"


def test_options_reach_the_file_inside():
    assert read(gzip.compress(b"<html><p>Ebb<p id=b>Flood"), selector="#b").markdown == "Flood"
    book = gzip.compress(pdf(text(72, 72, "Ebb"), text(72, 72, "Flood")))
    assert read(book, pages="2").markdown == "--- Page 2 ---\n\nFlood"
    with fails("invalid_request", "not HTML"):
        read(book, selector="p")


def test_it_goes_to_a_worker_whatever_it_holds():
    assert needs_worker(Source(data=gzip.compress(b"Tides"), content_type="text/html"), Style())


def test_text_is_cut_at_the_usual_cap_and_a_document_is_refused():
    endless = gzip.compress(b"x" * 2**20) * 4000
    page = read(endless)
    assert (len(page.markdown), page.truncated, page.notices[0].code) == (10 * 2**20, True, "truncated")
    with fails("too_large", "50 MB"):
        read(gzip.compress(b"%PDF-1.4\n") + endless)


def test_text_without_its_end_is_read_as_far_as_it_goes():
    page = read(gzip.compress(b"High water at six")[:-8])
    assert (page.markdown, page.truncated, page.notices[0].code) == ("High water at six", True, "cut_short")


def test_bad_files_name_the_cause():
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("tides"))
    with fails("no_content", "tar archive"):
        read(buffer.getvalue())
    with fails("no_content", "damaged"):
        read(gzip.compress(b"Tides")[:-8] + bytes(8))
    with fails("no_content", "end of the gzip file is missing"):
        read(gzip.compress(pdf(text(72, 72, "Tides")))[:-40])
    data = b"Tides"
    for _ in range(5):
        data = gzip.compress(data)
    with fails("too_large", "more than 4 deep"):
        read(data)
