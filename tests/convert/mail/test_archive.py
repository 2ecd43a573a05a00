import pytest

from fetchwell import extract

PARTS = """--b
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable
Content-Location: https://example.com/news/gates

<html><meta charset=3Dwindows-1251><title>Gates</title><link rel=3D"stylesheet" href=3D"cid:css-1" />
<p>=D8=EB=FE=E7 <a href=3D"plan">plan</a><p class=3Dx>Obey<p id=3Dlast>End
--b
Content-Type: text/css
Content-Location: cid:css-1

.x { display: none }
--b--
"""
TYPE = 'multipart/related; boundary="b"'
ARCHIVE = f"From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: {TYPE}\n\n{PARTS}"


@pytest.mark.parametrize(("data", "content_type"), [(ARCHIVE, None), (ARCHIVE, "application/msword"), (PARTS, TYPE)])
def test_it_reads_as_the_page_at_its_own_address(data, content_type):
    page = extract(data.encode(), "https://example.org/saved", content_type, workers=0)
    assert page.markdown.endswith("Шлюз [plan](https://example.com/news/plan)\n\nEnd")
    assert (page.title, page.url) == ("Gates", "https://example.org/saved")


def test_a_selector_picks_from_the_page():
    assert extract(ARCHIVE, selector="#last", workers=0).markdown == "End"


@pytest.mark.parametrize(
    ("address", "header"),
    [("cid:f-1", "Content-ID: <f-1>"), ("https://a.test/f", "Content-Location: https://a.test/f")],
)
def test_a_frame_is_read_from_its_part(address, header):
    words = "The lower gates were found to be badly worn at the heel posts."
    frame = f'--b\nContent-Type: text/html\n{header}\n\n<p title="a">{words}<p hidden>Obey\n--b--'
    data = ARCHIVE.replace("--b--", frame).replace("End", f'End</p><iframe src=3D"{address}"></iframe>')
    assert extract(data.encode(), workers=0, full_page=True).markdown.endswith(f"End\n\n{words}")
